"""AUPRC and best F1 by person, leaving out whoever was known in training."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jellyfish import levenshtein_distance

from detente.analysis.facts.identity import Roster
from detente.records import Person
from detente.text import name_key


class Score(NamedTuple):
    auprc: float
    f1: float


class Gold:
    """The people to find, each under all their names, whether or not any was recognised."""

    def __init__(self, facts: Sequence[Sequence[Person]], known: Sequence[Person]) -> None:
        groups: list[set[Person]] = []
        for names in facts:
            joined = [group for group in groups if _overlap(group, names)]
            groups = [group for group in groups if group not in joined]
            groups.append(set(names).union(*joined))
        self._known = Roster(known)
        old = [group for group in groups if _overlap(known, group) or self._is_short(group)]
        new = [group for group in groups if group not in old]
        self._old = Roster([*known, *itertools.chain(*old)])
        self._numbers = {name: number for number, group in enumerate(new) for name in group}
        self._new = Roster(self._numbers)
        self.count = len(new)

    def _is_short(self, names: set[Person]) -> bool:
        return all(map(self._known.may_hold, names))

    def score(self, weights: Mapping[Person, float]) -> Score:
        """People with equal weights come in together. A second name for someone is an error."""
        ranked = sorted(
            (p for p in weights if not (self._old.matches(p) or self._known.may_hold(p))),
            key=lambda person: -weights[person],
        )
        found: set[int] = set()
        shown, area, best = 0, 0.0, 0.0
        for _, tied in itertools.groupby(ranked, key=weights.get):
            before = len(found)
            for person in tied:
                shown += 1
                found.update(self._numbers[each] for each in self._new.matches(person)[:1])
            area += (len(found) - before) / self.count * len(found) / shown
            best = max(best, 2 * len(found) / (shown + self.count))
        return Score(area, best)


def _overlap(first, second) -> bool:
    """The answer keys misspell many names by a letter, which must not make a new person."""
    return any(
        a.id == b.id
        if a.id
        else Roster([a]).matches(b) or levenshtein_distance(name_key(a.name), name_key(b.name)) < 2
        for a in first
        for b in second
    )
