"""The linker's answer: who a name may mean, and whether one of them is clear enough."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

LEAST_SHARE = 0.7
"""How much of all the weight a candidate needs, with that of some unknown person counted in."""

_SURE = 0.99


@dataclass(frozen=True, slots=True)
class Candidate:
    id: str
    share: float
    reason: str


@dataclass(frozen=True, slots=True)
class Verdict:
    candidates: tuple[Candidate, ...] = ()
    """Best first."""

    @classmethod
    def from_weights(cls, weights: Mapping[str, tuple[float, str]], *, unknown: float = 0) -> Self:
        """From each QID's weight and the reason for it, and the weight of "none of these"."""
        total = math.fsum(weight for weight, _ in weights.values()) + unknown
        candidates = (
            Candidate(qid, min(weight / total, _SURE), reason)
            for qid, (weight, reason) in weights.items()
        )
        return cls(tuple(sorted(candidates, key=lambda c: (-c.share, c.id))))

    @property
    def winner(self) -> Candidate | None:
        return next((c for c in self.candidates[:1] if c.share >= LEAST_SHARE), None)
