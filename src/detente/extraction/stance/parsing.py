"""spaCy's parse of a pair's sentence, with plain names standing in for the two actors."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from detente.extraction.stance.grammars import GRAMMARS
from detente.models.encoding import Context
from detente.models.spacy_pipelines import load_pipeline
from detente.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Token


class Parse(NamedTuple):
    between: list["Token"]
    after: list["Token"]


def parse_pairs(contexts: Sequence[Context], lang: str, *, settings: Settings) -> Iterator[Parse]:
    if not contexts:
        return
    first, second = GRAMMARS[lang].names
    texts = (f"{c.before}{first}{c.between}{second}{c.after}" for c in contexts)
    nlp = load_pipeline(lang, settings=settings)
    # The rules read parts of speech, for which only English needs the dependencies.
    docs = nlp.pipe(texts, disable=["ner"] if lang == "en" else ["ner", "parser"], batch_size=128)
    for context, doc in zip(contexts, docs, strict=True):
        start = len(context.before) + len(first)
        end = start + len(context.between)
        yield Parse(
            between=[token for token in doc if start <= token.idx < end],
            after=[token for token in doc if token.idx > end],
        )
