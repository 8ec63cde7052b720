"""The mentions in many sentences at once: rules from the knowledge base, then spaCy's model."""

from collections.abc import Iterator, Sequence

from detente.extraction.mentions.names import Guess, depends_on_guesses, find_names
from detente.extraction.mentions.sentences import Sentence
from detente.models.spacy_pipelines import load_pipeline
from detente.records import Mention
from detente.settings import Settings


def find_mentions(
    sentences: Sequence[Sentence], lang: str, *, settings: Settings
) -> list[list[Mention]]:
    """The unlinked mentions of each sentence."""
    unsure = [n for n, sentence in enumerate(sentences) if _needs_model(sentence, lang)]
    found = guess_entities([sentences[n].plain for n in unsure], lang, settings)
    guesses = dict(zip(unsure, found, strict=True))
    return [mentions_in(each, lang, guesses.get(n, ())) for n, each in enumerate(sentences)]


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


def _needs_model(sentence: Sentence, lang: str) -> bool:
    """A body's sentence with one known name can only expand a short name, and rules do for that."""
    matters = sentence.field == "title" or sentence.may_hold_pair or not sentence.hits
    return matters and depends_on_guesses(sentence, lang)


def guess_entities(texts: list[str], lang: str, settings: Settings) -> Iterator[list[Guess]]:
    if not texts:
        return
    nlp = load_pipeline(lang, settings=settings)
    syntax = [name for name in nlp.pipe_names if name != "ner"]
    for doc in nlp.pipe(texts, disable=syntax, batch_size=256):
        yield [Guess(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
