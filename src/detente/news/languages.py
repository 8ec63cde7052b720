"""The language that a row states, or failing that the one it seems to be in."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from detente.news.words import WORD, ordinary_words
from detente.records import LANGUAGES
from detente.text import name_key

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

# The main languages of news. Offered every language that it knows, the detector takes
# Portuguese headlines for Galician, and English ones for Nigerian Pidgin or Latin.
_CANDIDATES = """en pt es fr it de nl pl cs ro hu sv fi tr id vi ru uk el ar fa he hi bn th zh ja
    ko"""
_SAMPLE_CHARACTERS = 400
# In log probability. "Trump attacks Merkel" is mostly names, and by a little passes for Swedish.
_CLEAR_LEAD = 10
_NAMES = {
    "portugues": "pt",
    "ingles": "en",
    "espanhol": "es",
    "espanol": "es",
    "frances": "fr",
    "francais": "fr",
}


@lru_cache(maxsize=1_024)
def language_code(stated: str) -> str | None:
    """The ISO 639-1 code for "pt-BR", "eng", "Português" and so on; None if it is no language."""
    name = name_key(stated).partition(" ")[0]
    if name in _CANDIDATES.split():
        return name
    if name in _NAMES:
        return _NAMES[name]
    if name in ("", "na"):  # "NA" is a missing value far more often than it is Nauruan.
        return None
    import pycountry

    for field in ("alpha_2", "alpha_3", "bibliographic", "name"):
        if language := pycountry.languages.get(**{field: name}):
            return getattr(language, "alpha_2", None)
    return None


def detect_language(title: str, text: str = "") -> str:
    """The likeliest language of an article."""
    sample = f"{title} {text[:_SAMPLE_CHARACTERS]}".lower()  # Title Case passes for German.
    likeliest = str(_detector().classify(sample)[0])
    if likeliest not in LANGUAGES:
        scores = dict(_detector().rank(sample))
        handled = max(LANGUAGES, key=scores.__getitem__)
        if scores[likeliest] - scores[handled] > _CLEAR_LEAD:
            return likeliest
        likeliest = handled
    # Between our own two, whole words say more than the letters of a few names.
    words = set(WORD.findall(sample))
    return max(LANGUAGES, key=lambda lang: (len(words & ordinary_words(lang)), lang == likeliest))


@cache
def _detector() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE)
    detector.set_languages(_CANDIDATES.split())
    return detector
