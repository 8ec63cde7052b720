"""The mentions in many sentences at once: rules from the knowledge base, then spaCy's model."""

from collections.abc import Iterator, Sequence

from detente.extraction.mentions.names import Guess, find_names
from detente.extraction.mentions.sentences import Sentence
from detente.models.spacy_pipelines import load_pipeline
from detente.records import Mention
from detente.settings import Settings


def find_mentions(
    sentences: Sequence[Sentence], lang: str, *, settings: Settings
) -> list[list[Mention]]:
    """The unlinked mentions of each sentence."""
    guesses = guess_entities([s.plain for s in sentences if _needs_model(s)], lang, settings)
    return [mentions_in(s, lang, next(guesses) if _needs_model(s) else ()) for s in sentences]


def mentions_in(sentence: Sentence, lang: str, guesses: Sequence[Guess] = ()) -> list[Mention]:
    """With no guesses, this is the rules alone."""
    return [mention_at(sentence, *name) for name in find_names(sentence, lang, guesses)]


def mention_at(sentence: Sentence, start: int, end: int) -> Mention:
    """From offsets into the sentence."""
    return Mention(
        text=sentence.text[start:end],
        field=sentence.field,
        start=sentence.start + start,
        end=sentence.start + end,
    )


def _needs_model(sentence: Sentence) -> bool:
    """A body's sentence with one known name can only expand a short name, and rules do for that."""
    return sentence.field == "title" or sentence.may_hold_pair or not sentence.hits


def guess_entities(texts: list[str], lang: str, settings: Settings) -> Iterator[list[Guess]]:
    nlp = load_pipeline(lang, settings=settings)
    syntax = [name for name in nlp.pipe_names if name != "ner"]
    for doc in nlp.pipe(texts, disable=syntax, batch_size=256):
        yield [Guess(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
