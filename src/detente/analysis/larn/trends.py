"""Each pair's weights month by month, and the paper's change rate (its section 4.2)."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from dateutil.relativedelta import relativedelta

from detente.analysis.larn.results import RelationMonth, Weights
from detente.analysis.observations import Dyad, Observation

WINDOW = 6
TOP_RELATIONS = 3

Weighed = tuple[Observation, Weights]


def monthly_weights(weighed: Iterable[Weighed]) -> dict[tuple[Dyad, datetime.date], RelationMonth]:
    by_pair: dict[Dyad, list[Weighed]] = defaultdict(list)
    for each in weighed:
        by_pair[each[0].pair].append(each)
    months = {}
    for pair, rows in by_pair.items():
        # An archive's date may be months late, so it can place a passage but not a turning point.
        dated = _by_month(row for row in rows if not row[0].date_is_capture)
        rates = change_rates({month: np.mean(group, axis=0) for month, group in dated.items()})
        for month, group in _by_month(rows).items():
            months[pair, month] = RelationMonth(
                weights=np.mean(group, axis=0), count=len(group), change_rate=rates.get(month)
            )
    return months


def change_rates(means: Mapping[datetime.date, Weights]) -> dict[datetime.date, float]:
    """How far the pair's three main relations moved, relative to their mean in the last six months.

    Months without passages are left out of that mean; with none left there is no rate.
    """
    if len(means) < 2:
        return {}
    top = np.argsort(-np.mean(list(means.values()), axis=0), kind="stable")[:TOP_RELATIONS]
    rates = {}
    for month, weights in means.items():
        window = (month - relativedelta(months=back) for back in range(1, WINDOW + 1))
        if earlier := [means[each][top] for each in window if each in means]:
            now, before = weights[top], np.mean(earlier, axis=0)
            if now.any() and before.all():
                rates[month] = float(np.average(abs(now - before) / before, weights=now))
    return rates


def _by_month(rows: Iterable[Weighed]) -> dict[datetime.date, list[Weights]]:
    groups = defaultdict(list)
    for observation, weights in rows:
        if month := observation.month:
            groups[month].append(weights)
    return groups
