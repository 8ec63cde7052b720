"""The actors that a name may mean, and how well it fits each of them."""

from collections.abc import Iterable

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity, Kind
from detente.kb.index import Alias
from detente.text import name_key

EXACT = 1.0
_SURNAME = 0.9
_SPREAD = 0.3
_UNUSUAL = 0.02
_SUFFIXES = {"jr", "sr", "ii", "iii"}
# Where the family name comes first: China, Taiwan, both Koreas, Hong Kong, Singapore, Cambodia.
_SURNAME_FIRST = {"Q148", "Q865", "Q884", "Q423", "Q8646", "Q334", "Q424"}


def fits(name: str, aliases: Iterable[Alias], kb: KnowledgeBase, lang: str) -> dict[str, float]:
    """For each candidate, from 0 to 1, how naturally news would call it by this name."""
    words = name_key(name).split()
    best: dict[str, float] = {}
    for alias in aliases:
        entity = kb[alias.entity]
        full = name_key(alias.name).removeprefix("the ").split()
        if full == words:
            fit = EXACT
        elif entity.kind is Kind.PERSON:
            fit = _shortening(words, full, lang, surname_first=_surname_first(entity, kb))
            # Aliases hold every name that a person was christened with; labels, those in use.
            if alias.name not in entity.labels.values() and len(full) > 2:
                fit *= _UNUSUAL if len(words) == 1 else _SPREAD
        else:
            continue
        if fit:
            best[entity.id] = max(fit, best.get(entity.id, 0))
    return best


def is_surely_short_for(fit: float) -> bool:
    return fit >= _SURNAME


def _shortening(words: list[str], full: list[str], lang: str, *, surname_first: bool) -> float:
    remaining = iter(full)
    if not all(word in remaining for word in words):
        return 0
    if full[-1] in _SUFFIXES:
        full = full[:-1]
    if len(words) == 1 and surname_first:
        return _SURNAME if words[0] == full[0] else _UNUSUAL
    if full[-len(words) :] == words:
        return _SURNAME
    if len(words) > 1:
        return _SPREAD
    # Portuguese news says "Passos" for Pedro Passos Coelho, and "Marcelo" for the president.
    if lang == "pt":
        return _SPREAD if words[0] == full[0] else _SURNAME
    return _UNUSUAL


def _surname_first(person: Entity, kb: KnowledgeBase) -> bool:
    countries = {*person.items("P27"), *(term.country for term in kb.terms(person.id))}
    return not _SURNAME_FIRST.isdisjoint(countries)
