"""What LARN finds. A relation is known by its index in `Relations.relations`."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detente.analysis.observations import Dyad, Observation

Weights = NDArray[np.float32]
"""One for each relation, summing to 1; those of another language's relations are 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Relation:
    lang: str
    """Each language has relations of its own, since each has word vectors of its own."""
    words: tuple[str, ...]
    """The common predicates nearest to it, nearest first."""
    share: float
    """Its mean weight in the passages of its language."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RelationMonth:
    """One pair in one month."""

    weights: Weights
    """The mean over its passages."""
    count: int
    """How many passages had a predicate to weigh."""
    change_rate: float | None
    """The paper's. None with no earlier month to compare; an archive's dates give none."""

    @property
    def leading(self) -> int:
        return int(self.weights.argmax())


class ContextWord(NamedTuple):
    word: str
    score: float
    """Mean attention × log count, as a share of the best word's."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Relations:
    relations: tuple[Relation, ...]
    """By language, then heaviest first."""
    passages: Mapping[tuple[str, Dyad], Weights]
    """By passage and pair. A passage with no predicate is absent."""
    months: Mapping[tuple[Dyad, datetime.date], RelationMonth]
    """From the passages in the pair's main language, so that its months can be compared."""
    context: Mapping[tuple[Dyad, int], tuple[ContextWord, ...]]
    """By pair and relation, best first."""
    languages: Mapping[Dyad, str]
    """Each pair's main language: the one in which most of its passages are."""

    def weights(self, observation: Observation) -> Weights | None:
        return self.passages.get((observation.passage, observation.pair))

    def leading(self, observation: Observation) -> int | None:
        weights = self.weights(observation)
        return None if weights is None else int(weights.argmax())
