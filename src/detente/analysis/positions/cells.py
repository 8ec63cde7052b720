"""Passages summed by source, target and month, which is all that the model needs of them."""

import datetime
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from detente.analysis.observations import Observation

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# The usual spread of single passages, and how many passages it takes to half overrule it.
_USUAL_NOISE = 2.0**2
_USUAL_NOISE_WEIGHT = 10


def month_number(date: datetime.date) -> int:
    return 12 * date.year + date.month - 1


def first_day(number: int) -> datetime.date:
    return datetime.date(number // 12, number % 12 + 1, 1)


@dataclass(frozen=True, slots=True)
class Cells:
    """Only those that hold a passage, in order of pair and then month."""

    actors: list[str]
    """Sorted; `source` and `target` index it."""
    source: Integers
    target: Integers
    month: Integers
    count: Integers
    mean: Floats
    noise: float
    """The variance of a passage's sentiment within its cell."""

    @classmethod
    def from_observations(cls, observations: Iterable[Observation]) -> Self:
        scores = defaultdict(list)
        for seen in observations:
            if seen.date:
                key = seen.pair, month_number(seen.date), seen.source, seen.target
                scores[key].append(seen.sentiment)
        keys = sorted(scores)
        _, months, sources, targets = zip(*keys, strict=True)
        actors, indices = np.unique([sources, targets], return_inverse=True)
        count = np.array([len(scores[key]) for key in keys])
        # An exact sum does not depend on the order of the passages.
        mean = np.array([math.fsum(scores[key]) for key in keys]) / count
        squares = math.fsum(score**2 for cell in scores.values() for score in cell)
        scatter = squares - count @ mean**2 + _USUAL_NOISE * _USUAL_NOISE_WEIGHT
        noise = float(scatter / (count.sum() - len(keys) + _USUAL_NOISE_WEIGHT))
        return cls(actors.tolist(), indices[0], indices[1], np.array(months), count, mean, noise)

    def by_pair(self) -> list[Integers]:
        """Indices of cells, a row for each pair, stacked so that like sizes are solved at once."""
        pair = np.sort([self.source, self.target], axis=0)
        _, starts, sizes = np.unique(pair, axis=1, return_index=True, return_counts=True)
        return [starts[sizes == size, None] + np.arange(size) for size in np.unique(sizes)]
