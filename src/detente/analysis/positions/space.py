"""The MAP fit of intercepts and of positions that walk at random.

    sentiment of A on B = mean + giving of A + receiving of B + position of A · position of B

An actor has a position only in the months in which it is named, since the walk across a gap has a
closed form. The optimiser sees standard normal draws, from which the parameters are made: steps
in place of positions keep the problem well conditioned.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from scipy.linalg.lapack import dtbtrs
from scipy.optimize import minimize
from scipy.sparse import csr_array

from detente.analysis.positions.cells import Cells, Floats, Integers

_DIMENSIONS = 2
# Prior standard deviations. Warmth counts both ways; lean adds to giving and takes from receiving.
_MEAN = 2.0
_WARMTH = 0.5
_LEAN = 0.2
# The walk reverts to the origin, as the paper's does, forgetting a position in about this long.
_MEMORY_MONTHS = 240
_ROUNDS = 50
_START = 0.3

Weigh = Callable[[Floats], Floats]
"""Multiplies the cells' residuals by the inverse of their covariance."""


@dataclass(frozen=True, slots=True)
class Space:
    mean: float
    giving: Floats
    """By actor, as `receiving` is."""
    receiving: Floats
    places: Floats
    """By stop."""


class Stops:
    """Each month in which an actor is named, in order of actor and then month."""

    def __init__(self, cells: Cells, spreads: Floats) -> None:
        """`spreads` holds the prior standard deviation of each actor's position."""
        named = [np.concatenate([cells.source, cells.target]), np.tile(cells.month, 2)]
        (self.actor, self.month), indices = np.unique(named, axis=1, return_inverse=True)
        self.source, self.target = indices.reshape(2, -1)
        gap = np.where(np.diff(self.actor) == 0, np.diff(self.month), np.inf)
        kept = np.exp(-gap / _MEMORY_MONTHS)
        self._stride: Floats = (spreads[self.actor] * np.sqrt(1 - np.append(0, kept) ** 2))[:, None]
        self._band = np.asfortranarray([np.ones(len(self.actor)), np.append(-kept, 0)])

    def walk(self, steps: Floats) -> Floats:
        return self._solve(self._stride * steps, "N")

    def walk_back(self, slopes: Floats) -> Floats:
        """Turn a gradient by position into a gradient by step."""
        return self._stride * self._solve(slopes, "T")

    def _solve(self, values: Floats, transposed: str) -> Floats:
        solved: Floats = dtbtrs(self._band, values, uplo="L", trans=transposed, diag="U")[0]
        return solved


def prior_spreads(cells: Cells, spread: float, weigh: Weigh) -> Floats:
    """Each actor's `spread`, narrowed by how uncertain the positions of its partners are.

    Under one prior for all, the MAP sends a much-named actor far out, where slight moves of its
    many partners fit all its noise. This is the mean-field correction for that, at the origin.
    """
    information = weigh(np.ones(len(cells.count)))
    variance = np.full(len(cells.actors), float(spread**2))
    for _ in range(_ROUNDS):
        doubt = sum(
            np.bincount(own, information * variance[other], len(variance))
            for own, other in permutations((cells.source, cells.target))
        )
        variance = (variance + spread**2 / (1 + spread**2 * doubt)) / 2
    spreads: Floats = np.sqrt(variance)
    return spreads


def expect(space: Space, cells: Cells, stops: Stops) -> Floats:
    closeness: Floats = np.vecdot(space.places[stops.source], space.places[stops.target])
    return space.mean + space.giving[cells.source] + space.receiving[cells.target] + closeness


def fit_space(cells: Cells, stops: Stops, weigh: Weigh, *, most_steps: int) -> Space:
    actors = len(cells.actors)
    as_source, as_target = (
        _totals(side, len(stops.actor)) for side in (stops.source, stops.target)
    )

    def unpack(draws: Floats) -> Space:
        mean, warmth, lean, steps = np.split(draws, np.cumsum([1, actors, actors]))
        return Space(
            mean=_MEAN * float(mean[0]),
            giving=_WARMTH * warmth + _LEAN * lean,
            receiving=_WARMTH * warmth - _LEAN * lean,
            places=stops.walk(steps.reshape(-1, _DIMENSIONS)),
        )

    def loss(draws: Floats) -> tuple[float, Floats]:
        space = unpack(draws)
        errors = expect(space, cells, stops) - cells.mean
        pull = weigh(errors)
        giving = np.bincount(cells.source, pull, actors)
        receiving = np.bincount(cells.target, pull, actors)
        places = as_source @ (pull[:, None] * space.places[stops.target])
        places += as_target @ (pull[:, None] * space.places[stops.source])
        slopes = [
            _MEAN * pull.sum(keepdims=True),
            _WARMTH * (giving + receiving),
            _LEAN * (giving - receiving),
            stops.walk_back(places).ravel(),
        ]
        return float(errors @ pull + draws @ draws) / 2, np.concatenate(slopes) + draws

    # The origin is a saddle, and on a large corpus a start much nearer to it never leaves.
    size = 1 + 2 * actors + _DIMENSIONS * len(stops.actor)
    start = np.random.default_rng(0).normal(scale=_START, size=size)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": most_steps})
    space = unpack(best.x)
    return Space(space.mean, space.giving, space.receiving, _turned(space.places))


def _totals(index: Integers, size: int) -> csr_array:
    """The matrix that sums the rows of whatever it multiplies by `index`."""
    return csr_array((np.ones(len(index)), (index, np.arange(len(index)))), (size, len(index)))


def _turned(places: Floats) -> Floats:
    """Any rotation fits as well, so take the one whose first axis divides the actors most."""
    turned: Floats = places @ np.linalg.svd(places, full_matrices=False).Vh.T
    return turned * np.where((turned**3).sum(axis=0) < 0, -1, 1)
