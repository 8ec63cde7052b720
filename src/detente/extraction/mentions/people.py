"""The names of people, whether the knowledge base has them or not."""

import re
from collections.abc import Collection, Sequence

from detente.extraction.mentions.casing import is_styled, recase
from detente.extraction.mentions.finder import guess_entities, mention_at
from detente.extraction.mentions.gazetteer import Sort
from detente.extraction.mentions.lexicon import PARTICLES, introduces_place
from detente.extraction.mentions.names import Guess, find_names
from detente.extraction.mentions.sentences import Sentence
from detente.news.words import WORD
from detente.records import Mention
from detente.settings import Settings
from detente.text import fold

_PERSONAL = (Sort.PART, Sort.PERSON)
# The titles of people whom a knowledge base of politicians seldom has.
_RANKS = re.compile(
    r"^(?:.* )?C[EFO]O |"
    r"^(?:(?:col|colonel|maj|major|capt|captain|lt|lieutenant|sgt|sergeant|corporal|cmdr|commander"
    r"|adm|admiral|officer|judge|justice|prof|professor|doctor|msgr|monsignor|father|rev|bishop"
    r"|archbishop|cardinal|comrade|coronel|capitão|tenente|almirante|juiz|juíza|padre|bispo|dom"
    r")s?\.? )+",
    re.IGNORECASE,
)
_VOWELS = re.compile("[aeiouy]")


def in_sentence_case(sentence: Sentence, lang: str) -> Sentence:
    """A scan recases only what holds a known name, and leaves "JOSE" as it does "NATO"."""
    plain = sentence.plain
    if not sentence.hits and is_styled(plain, lang):
        plain = recase(plain, lang)
    if sentence.text.isupper():
        plain = WORD.sub(_as_word, plain)
    return sentence._replace(plain=plain)


def _as_word(found: re.Match[str]) -> str:
    word = found[0]
    if not word.isupper() or len(word) == 1 or not _VOWELS.search(fold(word)):
        return word
    changed = word.lower() if fold(word) in PARTICLES else word.capitalize()
    return changed if len(changed) == len(word) else word


def find_people(
    sentences: Sequence[Sentence], lang: str, *, settings: Settings
) -> list[list[Mention]]:
    """In each sentence, what the knowledge base or spaCy's model takes for a person."""
    guesses = guess_entities([sentence.plain for sentence in sentences], lang, settings)
    return [_people(each, lang, found) for each, found in zip(sentences, guesses, strict=True)]


def find_again(sentence: Sentence, words: Collection[str], lang: str) -> list[Mention]:
    """With no model: the names that hold one of these words, which are people's elsewhere."""
    found = (word for word in WORD.finditer(sentence.plain) if word[0] in words)
    guesses = [Guess(*word.span(), "PERSON") for word in found]
    return _people(sentence, lang, guesses) if guesses else []


def _people(sentence: Sentence, lang: str, guesses: Sequence[Guess]) -> list[Mention]:
    others = {hit.start for hit in sentence.hits if hit.sort not in _PERSONAL}
    people = []
    for start, end in find_names(sentence, lang, guesses):
        if start not in others and not _is_place(sentence.plain, start, end, lang):
            name = _RANKS.sub("", sentence.plain[start:end])
            if not (name.isupper() or any(map(str.isdigit, name))):
                people.append(mention_at(sentence, end - len(name), end))
    return people


def _is_place(text: str, start: int, end: int, lang: str) -> bool:
    return introduces_place(text[:start], lang) and not text.startswith(("'", "’"), end)
