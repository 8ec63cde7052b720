"""How two actors stand to each other when both back, or both attack, a third."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.analysis.ties import SignedGraph, signed_graphs
from detente.records import Polarity

FEWEST_TRIANGLES = 10
"""Of one kind, for a test."""
SHUFFLES = 999

_SIDES = (Polarity.OPPOSITION, Polarity.SUPPORT)

Counts = NDArray[np.int64]
"""Triangles by trial, shared side and mutual side. Trial 0 is the news; the rest are shuffles."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Triangle:
    year: int
    pair: Dyad
    third: str
    shared: Polarity
    """The side that both of the pair take on the third."""
    mutual: Polarity
    """How the two stand to each other."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TriangleTest:
    year: int | None
    """None for all years together."""
    shared: Polarity
    count: int
    friendly: float
    """The share of these triangles in which the two support each other."""
    chance: float
    """That share's mean when each year's like ties swap signs at random."""
    chance_interval: tuple[float, float]
    """Where 95% of the shuffles fall."""
    p_value: float
    """Two-sided."""


@dataclass(frozen=True, slots=True)
class Triangles:
    triangles: list[Triangle]
    tests: list[TriangleTest]


def find_triangles(observations: Iterable[Observation]) -> Triangles:
    triangles: list[Triangle] = []
    counts: dict[int | None, Counts] = {}
    for year, graph in signed_graphs(observations).items():
        ties = graph.ties()
        closed = list(_closed(graph, ties))
        triangles += _like_minded(year, closed, ties)
        counts[year] = _count_and_shuffle(closed, ties, np.random.default_rng(year))
    counts[None] = np.sum(list(counts.values()), axis=0)
    tests = [
        _test(year, shared, trials[:, side])
        for year, trials in counts.items()
        for side, shared in enumerate(_SIDES)
        if trials[0, side].sum() >= FEWEST_TRIANGLES
    ]
    if not tests:
        raise TooLittleDataError(
            f"A test needs {FEWEST_TRIANGLES} of one kind, and there are {len(triangles)} in all."
        )
    return Triangles(triangles, tests)


def _closed(graph: SignedGraph, ties: Mapping[Dyad, int]) -> Iterator[tuple[str, str, str]]:
    """Each X and Y who have a tie, and Z on whom both take a side of their own."""
    takes_side_on = defaultdict(set)
    for pair, net in ties.items():
        for source, target in itertools.permutations(pair):
            if graph.net(source, target) * net > 0:
                takes_side_on[source].add(target)
    for x, y in ties:
        yield from ((x, y, z) for z in sorted(takes_side_on[x] & takes_side_on[y]))


def _edges(x: str, y: str, z: str) -> tuple[Dyad, Dyad, Dyad]:
    return (min(x, z), max(x, z)), (min(y, z), max(y, z)), (x, y)


def _like_minded(
    year: int, closed: Iterable[tuple[str, str, str]], ties: Mapping[Dyad, int]
) -> Iterator[Triangle]:
    for x, y, z in closed:
        x_on_z, y_on_z, mutual = (_SIDES[ties[edge] > 0] for edge in _edges(x, y, z))
        if x_on_z is y_on_z:
            yield Triangle(year=year, pair=(x, y), third=z, shared=x_on_z, mutual=mutual)


def _count_and_shuffle(
    closed: Iterable[tuple[str, str, str]], ties: Mapping[Dyad, int], rng: np.random.Generator
) -> Counts:
    """Shuffling whole ties keeps the graph, and allows for triangles that share an edge.

    A tie swaps signs only with those in about as many triangles. The much-named quarrel more than
    the rest, and would otherwise make any kind of triangle look more hostile than chance.
    """
    place = {pair: index for index, pair in enumerate(ties)}
    edges = np.array([[place[edge] for edge in _edges(*each)] for each in closed], dtype=np.intp)
    edges = edges.reshape(-1, 3).T
    is_friendly = np.array([net > 0 for net in ties.values()], dtype=np.uint8)
    _, stratum = np.frexp(np.bincount(edges.ravel(), minlength=len(ties)))  # 0, 1, 2-3, 4-7, …
    in_strata = np.argsort(stratum, kind="stable")
    counts = np.empty((1 + SHUFFLES, 2, 2), dtype=np.int64)
    for trial in counts:
        x_on_z, y_on_z, mutual = is_friendly[edges]
        trial[:] = np.bincount((2 * x_on_z + mutual)[x_on_z == y_on_z], minlength=4).reshape(2, 2)
        is_friendly[in_strata] = is_friendly[np.argsort(stratum + rng.random(len(ties)))]
    return counts


def _test(year: int | None, shared: Polarity, trials: NDArray[np.int64]) -> TriangleTest:
    trials = trials[trials.any(axis=1)]
    shares = trials[:, 1] / trials.sum(axis=1)
    # The news is one of the trials, as it must be for the p-value to be exact.
    rarer_tail = min(np.mean(shares >= shares[0]), np.mean(shares <= shares[0]))
    low, high = np.quantile(shares, [0.025, 0.975])
    return TriangleTest(
        year=year,
        shared=shared,
        count=int(trials[0].sum()),
        friendly=float(shares[0]),
        chance=float(shares.mean()),
        chance_interval=(float(low), float(high)),
        p_value=min(1.0, 2 * float(rarer_tail)),
    )
