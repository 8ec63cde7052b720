"""Telling the capitals that mark names from those of a house style."""

import re

from detente.news.words import WORD, ordinary_words

_LONGEST_ACRONYM = 4
# Ordinary words that make another place of a country: "New Mexico", "Latin America".
_PLACE_PREFIX = re.compile(r"\b(new|north(ern)?|south|east|west|central|latin|air)(?= [A-Z][a-z])")


def is_styled(sentence: str, lang: str) -> bool:
    """Whether it is in Title Case or in capitals throughout."""
    # Title Case leaves only short words, such as "over" and "with", in lower case.
    words = WORD.findall(sentence)
    if any(len(word) > 4 and word.islower() for word in words):
        return False
    ordinary = ordinary_words(lang)
    known = [word for word in words[1:] if len(word) > 3 and word.lower() in ordinary]
    return 2 * sum(not word.islower() for word in known) > len(known)


def recase(sentence: str, lang: str) -> str:
    """Put a styled sentence in sentence case, keeping every offset."""
    ordinary, shouted = ordinary_words(lang), sentence.isupper()

    def plain(match: re.Match[str]) -> str:
        word, start = match[0], match.start()
        if len(word) == 1 and "." in sentence[max(start - 1, 0) : start + 2]:
            return word
        if word.isupper() and len(word) > 1 and not shouted:
            return word
        if word.lower() in ordinary:
            changed = word.lower() if start else word.capitalize()
        else:
            changed = word.capitalize() if shouted and len(word) > _LONGEST_ACRONYM else word
        return changed if len(changed) == len(word) else word

    return _PLACE_PREFIX.sub(lambda word: word[0].capitalize(), WORD.sub(plain, sentence))
