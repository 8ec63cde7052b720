"""The mentions in many sentences at once: rules from the knowledge base, then spaCy's model."""

from collections.abc import Sequence

from detente.extraction.mentions.names import Guess, find_names
from detente.extraction.mentions.sentences import Sentence
from detente.models.spacy_pipelines import load_pipeline
from detente.records import Mention
from detente.settings import Settings


def find_mentions(
    sentences: Sequence[Sentence], lang: str, *, settings: Settings
) -> list[list[Mention]]:
    """The unlinked mentions of each sentence."""
    if not sentences:
        return []
    nlp = load_pipeline(lang, settings=settings)
    syntax = [name for name in nlp.pipe_names if name != "ner"]
    docs = nlp.pipe((sentence.plain for sentence in sentences), disable=syntax, batch_size=128)
    return [
        mentions_in(sentence, lang, [Guess(e.start_char, e.end_char, e.label_) for e in doc.ents])
        for sentence, doc in zip(sentences, docs, strict=True)
    ]


def mentions_in(sentence: Sentence, lang: str, guesses: Sequence[Guess] = ()) -> list[Mention]:
    """With no guesses, this is the rules alone."""
    return [
        Mention(
            text=sentence.text[start:end],
            field=sentence.field,
            start=sentence.start + start,
            end=sentence.start + end,
        )
        for start, end in find_names(sentence, lang, guesses)
    ]
