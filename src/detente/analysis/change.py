"""How unusual each month is for a pair, from 0 to 1: `dt:change`.

A month is tested against those near it for more coverage, another sentiment and other relations.
Every test compares each outlet only with itself, in the manner of Mantel and Haenszel, so
that an outlet which arrives, leaves, grows or shrinks is no evidence of anything.
"""

import math
import sys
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
# A month with no more articles than this stays under 0.5, whatever they say.
_THIN = 5
# The p-value at which a well-covered month scores about 0.5.
_UNUSUAL = 0.01
# What articles say counts only from this p-value down. Above it, it adds more noise than news.
_NOTABLE = 0.1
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

Flags = NDArray[np.bool_]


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
        for month, score in _Pair(stories, coverage).scores()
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

    def shares(self, outlets: Integers, is_now: Flags, month: int, span: range) -> Floats:
        """For each of a pair's articles in `span`, the part of its outlet's that is in `month`."""
        present, outlet = np.unique(outlets, return_inverse=True)
        now = np.array([self._counts[each, month] for each in present.tolist()])
        whole = np.array([self._totals(each, span) for each in present.tolist()])
        own_now, own = np.bincount(outlet, is_now), np.bincount(outlet)
        shares: Floats = (now - (1 - _OWN_WEIGHT) * own_now) / (whole - (1 - _OWN_WEIGHT) * own)
        return shares[outlet]

    def _sum(self, outlet: int, span: range) -> int:
        return sum(self._counts[outlet, month] for month in span)


def _month(story: Story) -> int:
    return month_number(story.month) if story.month else 0


class _Pair:
    """One pair's articles, earliest first."""

    def __init__(self, stories: Sequence[Story], coverage: _Coverage) -> None:
        stories = sorted(stories, key=_month)
        self._coverage = coverage
        self._months = np.array([_month(story) for story in stories])
        self._outlets = np.array([coverage.outlet(story) for story in stories])
        self._sentiment = np.array([[story.sentiment] for story in stories])
        self._weights = _relation_weights(stories)

    def scores(self) -> Iterator[tuple[int, float]]:
        for month in np.unique(self._months).tolist():
            before = range(month - _WINDOW_MONTHS, month + 1)
            around = range(month - _WINDOW_MONTHS, month + _WINDOW_MONTHS + 1)
            # The past alone finds where a lasting rise begins; both sides measure a peak better.
            rise, articles = self._surge(month, before)
            if articles:
                volume = float(ndtr(-(rise + self._surge(month, around)[0]) / 2))
                content = self._shifts(month, before) if articles >= _LEAST_ARTICLES else []
                yield month, _score(volume, content, articles)

    def _rows(self, span: range) -> slice:
        return slice(*np.searchsorted(self._months, [span.start, span.stop]))

    def _surge(self, month: int, span: range) -> tuple[float, int]:
        """Its rise in volume, in standard deviations, and its articles that can be compared."""
        rows = self._rows(span)
        is_now = self._months[rows] == month
        share = self._coverage.shares(self._outlets[rows], is_now, month, span)
        found, expected = (1 - share)[is_now].sum() + 0.5, share[~is_now].sum() + 0.5
        spread = math.sqrt(2 / (found + expected) + _VOLUME_DRIFT**2)
        return math.log(found / expected) / spread, int((share[is_now] < 1).sum())

    def _shifts(self, month: int, span: range) -> list[float]:
        rows = self._rows(span)
        is_now, outlet, weights = (
            self._months[rows] == month,
            self._outlets[rows],
            self._weights[rows],
        )
        weighed = weights.any(axis=1)
        chances = (
            _shift(self._sentiment[rows], is_now, outlet, _SENTIMENT_JITTER),
            _shift(weights[weighed], is_now[weighed], outlet[weighed], _WEIGHT_JITTER),
        )
        return [chance for chance in chances if chance is not None]


def _relation_weights(stories: Sequence[Story]) -> Floats:
    """A row for each story, all zero where it has no predicate."""
    width = max((len(story.weights) for story in stories if story.weights is not None), default=0)
    return np.array([np.zeros(width) if each.weights is None else each.weights for each in stories])


def _shift(values: Floats, is_now: Flags, outlet: Integers, jitter: float) -> float | None:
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


def _score(volume: float, content: Sequence[float], articles: int) -> float:
    """The tests' p-values multiplied, put on 0 to 1 and capped where articles are few."""
    combined = volume * math.prod(min(chance / _NOTABLE, 1) for chance in content)
    surprise = abs(math.log(max(combined, sys.float_info.min)))
    score, cap = surprise / (surprise - math.log(_UNUSUAL)), articles**2 / (articles**2 + _THIN**2)
    return score * cap / math.sqrt(math.hypot(score**2, cap**2))  # The lesser, but with no ties.
