"""Batista's (2023) two algorithms, which link a name by its spelling alone."""

from collections.abc import Iterable, Sequence

from jellyfish import jaro_similarity

from detente.kb.index import Alias
from detente.text import name_key

_LEAST_JARO = 0.8


def _exact_matches(name: str, candidates: Iterable[Alias]) -> set[str]:
    key = name_key(name)
    return {alias.entity for alias in candidates if name_key(alias.name) == key}


def match_name(name: str, candidates: Sequence[Alias]) -> str | None:
    """Algorithm 1: the only candidate if it is spelt alike, or else the one exact match."""
    if len({alias.entity for alias in candidates}) == 1:
        key = name_key(name)
        closest = max(jaro_similarity(key, name_key(alias.name)) for alias in candidates)
        return candidates[0].entity if closest >= _LEAST_JARO else None
    return _only(_exact_matches(name, candidates))


def expand(name: str, others: Iterable[str]) -> list[str]:
    """The longest of the article's other names that hold every word of this one."""
    words = {other: set(name_key(other).split()) for other in others}
    short = set(name_key(name).split())
    fuller = {other: held for other, held in words.items() if held > short}
    return sorted(a for a in fuller if not any(fuller[a] < held for held in fuller.values()))


def match_expanded(meanings: Iterable[str | None]) -> str | None:
    """Algorithm 2: the one actor whom the fuller names mean.

    The paper ignores a fuller name that it cannot resolve. Here that name is a rival, since
    the short one may well mean the stranger.
    """
    return _only(set(meanings))


def _only(found: set[str] | set[str | None]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None
