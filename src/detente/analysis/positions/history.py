"""What each pair has of its own, beyond where its actors stand: a Gaussian process in time.

It is integrated out of the fit, so that a thousand passages on one pair place its actors little
more than fifty would, and it is what lets a pair's months follow that pair's own news.
"""

import numpy as np

from detente.analysis.positions.cells import Cells, Floats, Integers

# Variances for good, for a spell and for one month. Corpora differ, so these are only a start,
# which counts for as much as a few well-covered months.
_USUAL = np.array([0.3, 0.45, 0.45]) ** 2
_USUAL_WEIGHT = 5
_SPELL_MONTHS = 18
# How far what holds for A on B holds for B on A.
_RECIPROCITY = 0.6


class Histories:
    """Each method takes the cells' residuals: what the latent space leaves unexplained."""

    def __init__(self, cells: Cells, variances: Floats = _USUAL) -> None:
        self._cells, self.variances = cells, variances
        self._stacks = [(rows, self._precision(rows)) for rows in cells.by_pair()]

    def weigh(self, residuals: Floats) -> Floats:
        """The residuals times the inverse of their covariance."""
        weighed = np.empty_like(residuals)
        for rows, precision in self._stacks:
            weighed[rows] = np.matvec(precision, residuals[rows])
        return weighed

    def explain(self, residuals: Floats) -> tuple[Floats, Floats, Floats]:
        """For each cell, the posterior mean and variance of its pair's own part.

        The third array is its covariance with the other direction in the same month, or zero.
        """
        cells = self._cells
        noise = cells.noise / cells.count
        variance, covariance = np.empty_like(noise), np.zeros_like(noise)
        for rows, precision in self._stacks:
            spread = noise[rows]
            variance[rows] = spread - spread**2 * np.diagonal(precision, axis1=1, axis2=2)
            # The two directions of a month are neighbours.
            together = np.diff(cells.month[rows]) == 0
            shared = -spread[:, 1:] * spread[:, :-1] * np.diagonal(precision, 1, 1, 2) * together
            covariance[rows[:, 1:]] += shared
            covariance[rows[:, :-1]] += shared
        return residuals - noise * self.weigh(residuals), variance, covariance

    def refitted(self, residuals: Floats) -> "Histories":
        """With the variances that make these residuals likelier: one of MacKay's updates."""
        found, room = np.zeros(3), np.zeros(3)
        for rows, precision in self._stacks:
            weighed = np.matvec(precision, residuals[rows])
            shapes = self._shapes(rows)
            found += np.vecdot(np.matvec(shapes, weighed), weighed).sum(axis=1)
            room += shapes.reshape(3, -1) @ precision.ravel()
        variances = self.variances**2 * found + _USUAL_WEIGHT * _USUAL
        variances /= self.variances * room + _USUAL_WEIGHT
        # Never less, or many dull pairs would flatten the one that has a history.
        return Histories(self._cells, np.maximum(variances, _USUAL))

    def _shapes(self, rows: Integers) -> Floats:
        """The correlations among each pair's cells: for good, for a spell, and for one month."""
        month, source = self._cells.month[rows], self._cells.source[rows]
        apart = np.abs(month[:, :, None] - month[:, None, :])
        ways = np.where(source[:, :, None] == source[:, None, :], 1, _RECIPROCITY)
        return np.array([ways, ways * np.exp(-apart / _SPELL_MONTHS), ways * (apart == 0)])

    def _precision(self, rows: Integers) -> Floats:
        covariance: Floats = np.einsum("k,kpij->pij", self.variances, self._shapes(rows))
        own = np.arange(rows.shape[1])
        covariance[:, own, own] += self._cells.noise / self._cells.count[rows]
        return np.asarray(np.linalg.inv(covariance), dtype=np.float64)
