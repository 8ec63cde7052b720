"""The infinitive of a word, checked against the known verbs, since spaCy's lemmas often err."""

from detente.analysis.syntax.tree import Word
from detente.models.verbs.lexicon import antonyms

_PRESENT_ENDINGS = {
    "en": (("s", ""), ("es", ""), ("ies", "y")),
    "pt": (("a", "ar"), ("am", "ar"), ("e", "er"), ("e", "ir"), ("em", "er"), ("em", "ir")),
}


def from_present_tense(word: str, lang: str) -> str | None:
    """The verb of which this is the third person, the form that headlines use."""
    guesses = (word.removesuffix(a) + b for a, b in _PRESENT_ENDINGS[lang] if word.endswith(a))
    return next((guess for guess in guesses if guess in antonyms(lang)), None)


def infinitive(word: Word, lang: str) -> str | None:
    """None for anything but a known verb."""
    if word.pos != "VERB":
        return None
    # A Portuguese verb may carry a pronoun: "reúne-se" has the lemma "reunir se".
    lemma, form = word.lemma.lower().partition(" ")[0], word.text.lower().partition("-")[0]
    known = antonyms(lang)
    return lemma if lemma in known else form if form in known else from_present_tense(form, lang)
