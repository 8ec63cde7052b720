"""How unusual each month is for a pair, from 0 to 1: `dt:change`.

A month is tested against those before it for more coverage, another sentiment and other relations.
Every test compares each outlet only with its own past, in the manner of Mantel and Haenszel, so
that an outlet which arrives, leaves, grows or shrinks is no evidence of anything.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, ndtr

from detente.analysis.larn.results import Relations
from detente.analysis.observations import Observation, Period, TooLittleDataError
from detente.analysis.positions.cells import Floats, Integers, first_day, month_number
from detente.analysis.stories import Story, stories_by_pair

_WINDOW_MONTHS = 12
# For a pair to be scored at all, and for what a month's articles say to be tested.
_LEAST_ARTICLES = 3
# A month with fewer articles than this stays under 0.5, whatever they say.
_THIN = 5
# The p-value at which a well-covered month scores 0.5.
_UNUSUAL = 0.01
# Ordinary months differ too, or else a busy pair would be unusual always. The first is a standard
# deviation of log volume, and the second a share of the variance of single articles.
_VOLUME_DRIFT = 0.4
_CONTENT_DRIFT = 0.04
# How much a pair's own articles count in an outlet's size. At 1 a surge would mask itself, and at
# 0 an outlet that covers nothing else would have no size.
_OWN_WEIGHT = 0.25
# Added to the variance of single articles, so that a tiny shift among equal ones counts for little.
_SENTIMENT_JITTER = 1.0
_WEIGHT_JITTER = 1e-5


def unusual_months(
    observations: Sequence[Observation], relations: Relations | None = None
) -> dict[Period, float]:
    """A score for each month in which an outlet that has a past writes of the pair."""
    published = (seen for seen in observations if seen.date and not seen.date_is_capture)
    by_pair = stories_by_pair(published, relations)
    coverage = _Coverage([story for stories in by_pair.values() for story in stories])
    scores = {
        (pair, first_day(month)): score
        for pair, stories in by_pair.items()
        if len(stories) >= _LEAST_ARTICLES
        for month, score in _score_pair(sorted(stories, key=_month), coverage)
    }
    if not scores:
        raise TooLittleDataError(
            f"Turning points need {_LEAST_ARTICLES} articles on one pair, with dates of "
            "publication, and earlier news from the same outlets; no pair has that."
        )
    return scores


class _Coverage:
    """How much each outlet wrote on all pairs. An outlet in two languages counts as two."""

    def __init__(self, stories: Sequence[Story]) -> None:
        outlets = sorted({(story.outlet or "", story.lang) for story in stories})
        self._numbers = {outlet: number for number, outlet in enumerate(outlets)}
        self._counts = Counter((self.outlet(story), _month(story)) for story in stories)
        self._totals = cache(self._sum)

    def outlet(self, story: Story) -> int:
        return self._numbers[story.outlet or "", story.lang]

    def shares(self, outlets: Integers, is_now: NDArray[np.bool_], month: int) -> Floats:
        """For each of a pair's articles, the part of its outlet's window that falls in `month`."""
        present, outlet = np.unique(outlets, return_inverse=True)
        now, window = np.array([self._totals(each, month) for each in present.tolist()]).T
        now = now - (1 - _OWN_WEIGHT) * np.bincount(outlet, is_now)
        window = window - (1 - _OWN_WEIGHT) * np.bincount(outlet)
        shares: Floats = (now / window)[outlet]
        return shares

    def _sum(self, outlet: int, month: int) -> tuple[int, int]:
        window = range(month - _WINDOW_MONTHS, month + 1)
        return self._counts[outlet, month], sum(self._counts[outlet, each] for each in window)


def _month(story: Story) -> int:
    return month_number(story.month) if story.month else 0


def _score_pair(stories: Sequence[Story], coverage: _Coverage) -> Iterator[tuple[int, float]]:
    months = np.array([_month(story) for story in stories])
    outlets = np.array([coverage.outlet(story) for story in stories])
    sentiment = np.array([[story.sentiment] for story in stories])
    weights = _relation_weights(stories)
    for month in np.unique(months).tolist():
        window = slice(*np.searchsorted(months, [month - _WINDOW_MONTHS, month + 1]))
        is_now = months[window] == month
        outlet = outlets[window]
        share = coverage.shares(outlet, is_now, month)
        comparable = int((is_now & (share < 1)).sum())
        if not comparable:
            continue
        chances: list[float | None] = [_surge(is_now, share)]
        if comparable >= _LEAST_ARTICLES:
            weighed = weights[window].any(axis=1)
            chances += [
                _shift(sentiment[window], is_now, outlet, _SENTIMENT_JITTER),
                _shift(weights[window][weighed], is_now[weighed], outlet[weighed], _WEIGHT_JITTER),
            ]
        yield month, _score([chance for chance in chances if chance is not None], comparable)


def _relation_weights(stories: Sequence[Story]) -> Floats:
    """A row for each story, all zero where it has no predicate."""
    width = max((len(story.weights) for story in stories if story.weights is not None), default=0)
    return np.array([np.zeros(width) if each.weights is None else each.weights for each in stories])


def _surge(is_now: NDArray[np.bool_], share: Floats) -> float:
    """The chance of so many articles now, if each fell now as often as its outlet's others do."""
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


def _score(chances: list[float], articles: int) -> float:
    """Fisher's combination of the tests, put on 0 to 1 and held down where articles are few."""
    tiny = np.finfo(float).tiny
    combined = chdtrc(2 * len(chances), -2 * np.log(np.maximum(chances, tiny)).sum())
    surprise = abs(math.log(max(combined, tiny)))
    return surprise / (surprise - math.log(_UNUSUAL)) * articles**2 / (articles**2 + _THIN**2)
