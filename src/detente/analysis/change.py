"""How unusual each month is for a pair, from 0 to 1: `dt:change`.

A month is tested against those before it for more coverage, another sentiment and other relations.
Every test compares each outlet only with its own past, in the manner of Mantel and Haenszel, so
that an outlet which arrives, leaves, grows or shrinks is no evidence of anything.
"""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, ndtr

from detente.analysis.larn.results import Relations
from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.analysis.positions.cells import Floats, Integers, first_day, month_number

_WINDOW_MONTHS = 12
_LEAST_PASSAGES = 3
# A month with fewer passages than this stays under 0.5, whatever they say.
_THIN = 5
# The p-value at which a well-covered month scores 0.5.
_UNUSUAL = 0.01
# Ordinary months differ too, or else a busy pair would be unusual always. The first is a standard
# deviation of log volume, and the second a share of the variance of single passages.
_VOLUME_DRIFT = 0.4
_CONTENT_DRIFT = 0.04
# How much a pair's own passages count in an outlet's size. At 1 a surge would mask itself, and at
# 0 an outlet that covers nothing else would have no size.
_OWN_WEIGHT = 0.25
# Added to the variance of single passages, so that a tiny shift among equal ones counts for little.
_SENTIMENT_JITTER = 1.0
_WEIGHT_JITTER = 1e-5


def unusual_months(
    observations: Sequence[Observation], relations: Relations | None = None
) -> dict[tuple[Dyad, datetime.date], float]:
    """A score for each month that has passages enough, from outlets that have a past."""
    by_pair = defaultdict(list)
    for seen in sorted(observations, key=lambda seen: seen.passage):
        if seen.date and not seen.date_is_capture:
            by_pair[seen.pair].append((month_number(seen.date), seen))
    coverage = _Coverage([dated for passages in by_pair.values() for dated in passages])
    scores = {
        (pair, first_day(month)): score
        for pair, passages in sorted(by_pair.items())
        if len(passages) >= _LEAST_PASSAGES
        for month, score in _score_pair(passages, coverage, relations)
    }
    if not scores:
        raise TooLittleDataError(
            f"Turning points need {_LEAST_PASSAGES} passages on one pair in one month, and earlier "
            "news from the same outlets, with dates of publication; no pair has that."
        )
    return scores


class _Coverage:
    """How much each outlet wrote on all pairs. An outlet in two languages counts as two."""

    def __init__(self, passages: Sequence[tuple[int, Observation]]) -> None:
        outlets = sorted({(seen.outlet or "", seen.lang) for _, seen in passages})
        self._numbers = {outlet: number for number, outlet in enumerate(outlets)}
        self._counts = Counter((self.outlet(seen), month) for month, seen in passages)
        self._totals = cache(self._sum)

    def outlet(self, seen: Observation) -> int:
        return self._numbers[seen.outlet or "", seen.lang]

    def shares(self, outlets: Integers, is_now: NDArray[np.bool_], month: int) -> Floats:
        """For each of a pair's passages, the part of its outlet's window that falls in `month`."""
        present, outlet = np.unique(outlets, return_inverse=True)
        now, window = np.array([self._totals(each, month) for each in present.tolist()]).T
        now = now - (1 - _OWN_WEIGHT) * np.bincount(outlet, is_now)
        window = window - (1 - _OWN_WEIGHT) * np.bincount(outlet)
        shares: Floats = (now / window)[outlet]
        return shares

    def _sum(self, outlet: int, month: int) -> tuple[int, int]:
        window = range(month - _WINDOW_MONTHS, month + 1)
        return self._counts[outlet, month], sum(self._counts[outlet, each] for each in window)


def _score_pair(
    passages: list[tuple[int, Observation]], coverage: _Coverage, relations: Relations | None
) -> Iterator[tuple[int, float]]:
    passages = sorted(passages, key=lambda dated: dated[0])
    months = np.array([month for month, _ in passages])
    outlets = np.array([coverage.outlet(seen) for _, seen in passages])
    sentiment = np.array([[seen.sentiment] for _, seen in passages])
    weights = _relation_weights([seen for _, seen in passages], relations)
    for month, count in Counter(months.tolist()).items():
        if count < _LEAST_PASSAGES:
            continue
        window = slice(*np.searchsorted(months, [month - _WINDOW_MONTHS, month + 1]))
        is_now = months[window] == month
        outlet = outlets[window]
        share = coverage.shares(outlet, is_now, month)
        comparable = int((is_now & (share < 1)).sum())
        if comparable < _LEAST_PASSAGES:
            continue
        weighed = weights[window].any(axis=1)
        chances = [
            _surge(is_now, share),
            _shift(sentiment[window], is_now, outlet, _SENTIMENT_JITTER),
            _shift(weights[window][weighed], is_now[weighed], outlet[weighed], _WEIGHT_JITTER),
        ]
        yield month, _score([chance for chance in chances if chance is not None], comparable)


def _relation_weights(observations: list[Observation], relations: Relations | None) -> Floats:
    """A row for each passage, all zero where it has no predicate."""
    rows = np.zeros((len(observations), len(relations.relations) if relations else 0))
    for row, seen in zip(rows, observations, strict=True):
        if relations and (weights := relations.weights(seen)) is not None:
            row[:] = weights
    return rows


def _surge(is_now: NDArray[np.bool_], share: Floats) -> float:
    """The chance of so many passages now, if each fell now as often as its outlet's others do."""
    found, expected = (1 - share)[is_now].sum() + 0.5, share[~is_now].sum() + 0.5
    spread = math.sqrt(2 / (found + expected) + _VOLUME_DRIFT**2)
    return float(ndtr(math.log(expected / found) / spread))


def _shift(
    values: Floats, is_now: NDArray[np.bool_], outlet: Integers, jitter: float
) -> float | None:
    """The chance that the mean row moves so far; None if no outlet has rows now and before."""
    members = outlet == np.unique(outlet)[:, None]
    average = members / members.sum(axis=1, keepdims=True)
    # Least squares of the rows on "now", with a level of its own for each outlet.
    values = values - members.T @ (average @ values)
    now = is_now - members.T @ (average @ is_now)
    information = now @ now
    if information < 1e-9:
        return None
    moved = now @ values / information
    covariance = values.T @ values / (len(values) - len(members)) + jitter * np.eye(len(moved))
    # Satterthwaite's chi-squared for the squared length of a normal vector.
    total = np.trace(covariance)
    freedom = total**2 / (covariance**2).sum()
    usual = total * (1 / information + _CONTENT_DRIFT)
    return float(chdtrc(freedom, freedom * (moved @ moved) / usual))


def _score(chances: list[float], passages: int) -> float:
    """Fisher's combination of the tests, put on 0 to 1 and held down where passages are few."""
    tiny = np.finfo(float).tiny
    combined = chdtrc(2 * len(chances), -2 * np.log(np.maximum(chances, tiny)).sum())
    surprise = abs(math.log(max(combined, tiny)))
    return surprise / (surprise - math.log(_UNUSUAL)) * passages**2 / (passages**2 + _THIN**2)
