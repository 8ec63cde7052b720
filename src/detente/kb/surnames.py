"""Which words of a person's name news would use on their own."""

import re

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity

LONGEST_NAME_IN_USE = 3
"""A name of more words is the one on a birth certificate, and news picks from it by habit."""

# A realm, a title or a number is no surname: "Harald V of Norway", "Barack Obama Sr."
_TAIL = re.compile(r"(,| of | \(| [IVX]+(?= |$)| [JS]r\b).*")
_ARTICLE = re.compile(r"^[ae]l-", re.IGNORECASE)
_LINKING_WORDS = {"de", "da", "do", "das", "dos", "e"}
# Where the family name comes first: China, Taiwan, both Koreas, Hong Kong, Singapore, Cambodia.
_SURNAME_FIRST = {"Q148", "Q865", "Q884", "Q423", "Q8646", "Q334", "Q424"}


def own_words(name: str) -> list[str]:
    return _TAIL.sub("", name).split()


def content_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in _LINKING_WORDS]


def lone_names(person: Entity, kb: KnowledgeBase, lang: str) -> dict[str, bool]:
    """Each word that may stand alone for the person, and whether it is a surname."""
    countries = {*person.items("P27"), *(term.country for term in kb.terms(person.id))}
    found: dict[str, bool] = {}
    for name in person.names:
        words = content_words(own_words(name))
        if not words or (name not in person.labels.values() and len(words) > 2):
            continue
        if not _SURNAME_FIRST.isdisjoint(countries) and name in person.labels.values():
            # The labels of such people come in both orders, and the surname has one syllable.
            surnames = [min(words[0], words[-1], key=len)]
        elif not _SURNAME_FIRST.isdisjoint(countries):
            continue
        elif lang == "pt":
            # Portuguese news says "Passos" for Pedro Passos Coelho, and "Marcelo" too.
            found.setdefault(words[0], False)
            surnames = words[1:] or words
        else:
            surnames = words[-1:]
        found |= dict.fromkeys([*surnames, *(_ARTICLE.sub("", word) for word in surnames)], True)
    return found
