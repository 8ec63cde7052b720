"""The random walk that ties each pair's months together: a Kalman smoother over many chains."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Chains:
    """Contexts in order of pair and time, so that each pair's make one chain."""

    depths: NDArray[np.int64]
    """How many contexts come before each in its chain."""
    gaps: NDArray[np.int64]
    """The months since the context before, where there is one."""


def smooth_walk(
    chains: Chains, seen: Matrix, noise: Matrix, *, start: float, step: float
) -> tuple[Matrix, Matrix]:
    """The posterior mean and variance of walks that were `seen` with this much `noise`.

    Each column is a walk of its own. `start` is the variance at a chain's start, and `step` is
    the variance that a month adds.
    """
    order = np.argsort(chains.depths, kind="stable")
    levels = np.split(order, np.cumsum(np.bincount(chains.depths))[:-1])
    drift = step * chains.gaps[:, None]
    mean, variance = np.zeros_like(seen), np.full_like(seen, start)
    for depth, rows in enumerate(levels):
        if depth:
            mean[rows], variance[rows] = mean[rows - 1], variance[rows - 1] + drift[rows]
        gain = variance[rows] / (variance[rows] + noise[rows])
        mean[rows] += gain * (seen[rows] - mean[rows])
        variance[rows] *= 1 - gain
    for rows in levels[:0:-1]:
        predicted = variance[rows - 1] + drift[rows]
        gain = variance[rows - 1] / predicted
        mean[rows - 1] += gain * (mean[rows] - mean[rows - 1])
        variance[rows - 1] += gain**2 * (variance[rows] - predicted)
    return mean, variance
