"""How outlets, or the outlets of different countries, differ on a pair.

The unit is the article, as the sentences of one article are not independent of each other.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from detente.analysis.larn.results import Relations, Weights
from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.analysis.stories import Story, stories_by_pair

FEWEST_ARTICLES = 5
RELATIONS_COMPARED = 3

Grouping = Literal["outlet", "country"]
_GROUPINGS: tuple[Grouping, ...] = ("outlet", "country")


class Interval(NamedTuple):
    value: float
    margin: float
    """Half the width of its 95% interval."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    """What one outlet, or those of one country, wrote of one pair."""

    pair: Dyad
    grouping: Grouping
    name: str
    articles: int
    sentiment: Interval
    lean: Interval | None
    """How much warmer it was than the others in the same months; None if they share too few."""
    relations: Mapping[int, Interval]
    """The mean weights of the relations that are heaviest for the pair in all outlets."""


def compare_outlets(
    observations: Iterable[Observation], relations: Relations | None
) -> list[Coverage]:
    coverage = [
        covered
        for pair, stories in stories_by_pair(observations, relations).items()
        if len(stories) >= FEWEST_ARTICLES
        for covered in _compare(pair, stories)
    ]
    if not coverage:
        raise TooLittleDataError(
            f"None has the {FEWEST_ARTICLES} articles on one pair that a comparison needs."
        )
    return coverage


def _compare(pair: Dyad, stories: Sequence[Story]) -> Iterator[Coverage]:
    totals = _weights(stories).sum(axis=0)
    heaviest = np.argsort(-totals, kind="stable")[:RELATIONS_COMPARED] if totals.ndim else ()
    for grouping in _GROUPINGS:
        groups = defaultdict(list)
        for story in stories:
            if name := getattr(story, grouping):
                groups[name].append(story)
        everyone = [story for group in groups.values() for story in group]
        by_month = _by_month(everyone)
        spread = (
            float(np.std([story.sentiment for story in everyone], ddof=1)) if everyone[1:] else 0
        )
        for name, own in sorted(groups.items()):
            if len(own) < FEWEST_ARTICLES:
                continue
            weights = _weights(own)
            yield Coverage(
                pair=pair,
                grouping=grouping,
                name=name,
                articles=len(own),
                sentiment=_mean([story.sentiment for story in own]),
                lean=_lean(_by_month(own), by_month, spread),
                relations={
                    int(relation): _mean(weights[:, relation])
                    for relation in heaviest
                    if len(weights) >= FEWEST_ARTICLES
                },
            )


def _weights(stories: Iterable[Story]) -> Weights:
    return np.array([story.weights for story in stories if story.weights is not None])


class _Tally(NamedTuple):
    articles: int
    sentiment: float
    """Their sum."""


def _by_month(stories: Iterable[Story]) -> dict[datetime.date, _Tally]:
    months = defaultdict(list)
    for story in stories:
        if story.month:
            months[story.month].append(story.sentiment)
    return {month: _Tally(len(scores), sum(scores)) for month, scores in months.items()}


def _lean(
    own: Mapping[datetime.date, _Tally], everyone: Mapping[datetime.date, _Tally], spread: float
) -> Interval | None:
    """The difference from the others within each month, pooled by its precision."""
    precision = difference = 0.0
    compared = 0
    for month, (count, total) in own.items():
        if others := everyone[month].articles - count:
            weight = count * others / (count + others)
            difference += weight * (total / count - (everyone[month].sentiment - total) / others)
            precision += weight
            compared += min(count, others)
    if compared < FEWEST_ARTICLES:
        return None
    return Interval(difference / precision, _student(2 * compared - 2) * spread / precision**0.5)


def _mean(values: ArrayLike) -> Interval:
    sample = np.asarray(values, dtype=float)
    error = sample.std(ddof=1) / len(sample) ** 0.5
    return Interval(float(sample.mean()), float(_student(len(sample) - 1) * error))


def _student(freedom: int) -> float:
    """How many standard errors a 95% interval reaches."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))
