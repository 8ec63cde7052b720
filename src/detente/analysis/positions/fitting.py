"""Observations in; positions, each pair's monthly sentiment and inferred values out."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.analysis.positions.cells import Cells, Floats, Integers, first_day
from detente.analysis.positions.history import Histories
from detente.analysis.positions.results import Estimate, Intercepts, Positions
from detente.analysis.positions.space import Space, Stops, expect, fit_space, prior_spreads
from detente.records import MOST_SENTIMENT

_LEAST_PASSAGES = 30
_ROUGH_STEPS = 150
_UPDATES = 5
_MOST_STEPS = 500
# Unnamed pairs grow with the square of the actors, and say nothing where an actor is hardly known.
_MOST_INFERRED_ACTORS = 100
_LEAST_PASSAGES_TO_INFER = 10

_Months = dict[tuple[Dyad, datetime.date], Estimate]


def fit_positions(observations: Sequence[Observation], *, spread: float = 0.8) -> Positions:
    """`spread` is the prior standard deviation of a position; 0 leaves the intercepts alone."""
    dated = [seen for seen in observations if seen.date]
    if len(dated) < _LEAST_PASSAGES:
        raise TooLittleDataError(
            f"Sentiment over time needs {_LEAST_PASSAGES} dated passages, and has {len(dated)}."
        )
    cells = Cells.from_observations(dated)
    stops, space, histories = _fit(cells, spread)
    expected = expect(space, cells, stops)
    own, variance, covariance = histories.explain(cells.mean - expected)

    places: dict[str, dict[datetime.date, tuple[float, float]]] = {}
    for actor, month, (x, y) in zip(
        stops.actor.tolist(), stops.month.tolist(), space.places.tolist(), strict=True
    ):
        places.setdefault(cells.actors[actor], {})[first_day(month)] = x, y
    intercepts = map(Intercepts, space.giving.tolist(), space.receiving.tolist())
    positions = Positions(
        mean=space.mean,
        intercepts=dict(zip(cells.actors, intercepts, strict=True)),
        places=places,
        pairs=_both_ways(cells, expected + own, variance, covariance),
        directed=_estimates(
            cells, [cells.source, cells.target, cells.month], expected + own, variance, cells.count
        ),
        inferred={},
    )
    return replace(positions, inferred=_infer(positions, observations))


def _fit(cells: Cells, spread: float) -> tuple[Stops, Space, Histories]:
    """Twice: what a rough fit leaves over shows how much pairs have of their own."""

    def fit(histories: Histories, most_steps: int) -> tuple[Stops, Space, Histories]:
        stops = Stops(cells, prior_spreads(cells, spread, histories.weigh))
        return stops, fit_space(cells, stops, histories.weigh, most_steps=most_steps), histories

    stops, space, histories = fit(Histories(cells), _ROUGH_STEPS)
    residuals = cells.mean - expect(space, cells, stops)
    for _ in range(_UPDATES):
        histories = histories.refitted(residuals)
    return fit(histories, _MOST_STEPS)


def _both_ways(cells: Cells, sentiment: Floats, variance: Floats, covariance: Floats) -> _Months:
    """The two directions of each month, each weighed by its passages."""
    pair = np.sort([cells.source, cells.target], axis=0)
    keys, index = np.unique([*pair, cells.month], axis=1, return_inverse=True)
    count = np.bincount(index, cells.count)
    share = cells.count / count[index]
    spread = share * (share * variance + (1 - share) * covariance)
    mean, variance = (
        np.bincount(index, part).astype(float) for part in (share * sentiment, spread)
    )
    return _estimates(cells, list(keys), mean, variance, count.astype(int))


def _estimates(
    cells: Cells, keys: list[Integers], sentiment: Floats, variance: Floats, count: Integers
) -> _Months:
    columns = [*keys, sentiment.clip(-MOST_SENTIMENT, MOST_SENTIMENT), np.sqrt(variance), count]
    return {
        ((cells.actors[one], cells.actors[other]), first_day(month)): Estimate(*figures)
        for one, other, month, *figures in zip(*(each.tolist() for each in columns), strict=True)
    }


def _infer(
    positions: Positions, observations: Sequence[Observation]
) -> dict[tuple[Dyad, datetime.date], float]:
    """One value for each unnamed pair of well-known actors, in the last month that names each."""
    named = {seen.pair for seen in observations}
    passages = Counter(actor for seen in observations if seen.date for actor in seen.pair)
    known = [actor for actor in positions.places if passages[actor] >= _LEAST_PASSAGES_TO_INFER]
    best_known = sorted(known, key=lambda actor: -passages[actor])[:_MOST_INFERRED_ACTORS]
    inferred = {}
    for one, other in combinations(sorted(best_known), 2):
        months = positions.places[one].keys() & positions.places[other].keys()
        if months and (one, other) not in named:
            month = max(months)
            ways = positions.expected(one, other, month), positions.expected(other, one, month)
            inferred[(one, other), month] = sum(ways) / 2
    return inferred
