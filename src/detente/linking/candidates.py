"""The actors that a name may mean, and how well it fits each of them."""

from collections.abc import Iterable

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity, Kind
from detente.kb.index import Alias
from detente.text import name_key

SURNAME = 0.9
"""From this fit up, a name is one that the actor surely goes by."""

_EXACT = 1.0
_LOOSE = 0.3
_UNUSUAL = 0.02
# A name of more words is the one on a birth certificate, and news picks from it by habit.
_LONGEST_NAME_IN_USE = 3
_LINKING_WORDS = {"the", "de", "da", "do", "das", "dos", "e"}
_SUFFIXES = {"jr", "sr", "ii", "iii"}
# Where the family name comes first: China, Taiwan, both Koreas, Hong Kong, Singapore, Cambodia.
_SURNAME_FIRST = {"Q148", "Q865", "Q884", "Q423", "Q8646", "Q334", "Q424"}


def fits(name: str, aliases: Iterable[Alias], kb: KnowledgeBase, lang: str) -> dict[str, float]:
    """For each candidate, from 0 to 1, how naturally news would call it by this name."""
    best: dict[str, float] = {}
    for alias in aliases:
        if fit := _fit(name_key(name), alias, kb, lang):
            best[alias.entity] = max(fit, best.get(alias.entity, 0))
    return best


def _fit(key: str, alias: Alias, kb: KnowledgeBase, lang: str) -> float:
    entity, full_key = kb[alias.entity], name_key(alias.name)
    if key in (full_key, full_key.removeprefix("the ")):
        return _EXACT
    words, full = _content(key), _content(full_key)
    if entity.kind is not Kind.PERSON or not words:
        return 0
    is_label = alias.name in entity.labels.values()
    if not is_label and len(full) > _LONGEST_NAME_IN_USE:
        return 0
    if len(words) > 1:
        return _fit_of_several(words, full, lang)
    if not is_label and len(full) > 2:
        return _UNUSUAL
    return _fit_of_one(words[0], full, lang, surname_first=_is_surname_first(entity, kb))


def _fit_of_several(words: list[str], full: list[str], lang: str) -> float:
    if full[-len(words) :] == words:
        return SURNAME
    if full[: len(words)] == words:
        return _LOOSE
    # English drops a middle name; in Portuguese, Pedro Coelho is not Pedro Passos Coelho.
    may_drop_middle = lang == "en" or len(full) > _LONGEST_NAME_IN_USE
    return _LOOSE if may_drop_middle and (words[0], words[-1]) == (full[0], full[-1]) else 0


def _fit_of_one(word: str, full: list[str], lang: str, *, surname_first: bool) -> float:
    surname = full[0] if surname_first else next((w for w in full[::-1] if w not in _SUFFIXES), "")
    if word == surname:
        return SURNAME
    # Portuguese news says "Passos" for Pedro Passos Coelho, and "Marcelo" for the president.
    if lang == "pt" and not surname_first:
        return _LOOSE if word == full[0] else SURNAME
    return _UNUSUAL


def _content(key: str) -> list[str]:
    return [word for word in key.split() if word not in _LINKING_WORDS]


def _is_surname_first(person: Entity, kb: KnowledgeBase) -> bool:
    countries = {*person.items("P27"), *(term.country for term in kb.terms(person.id))}
    return not _SURNAME_FIRST.isdisjoint(countries)
