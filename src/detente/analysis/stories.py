"""Observations averaged by article, for statistics that need independent units."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from detente.analysis.larn.results import Relations, Weights
from detente.analysis.observations import Dyad, Observation


class Story(NamedTuple):
    """What one article says of one pair, in however many sentences."""

    month: datetime.date | None
    lang: str
    outlet: str | None
    country: str | None
    """The outlet's."""
    sentiment: float
    weights: Weights | None
    """Of LARN's relations. Only the pair's main language has them, as each has its own."""


def stories_by_pair(
    observations: Iterable[Observation], relations: Relations | None
) -> dict[Dyad, list[Story]]:
    """In an order that does not depend on that of the observations."""
    articles: dict[Dyad, dict[str, list[Observation]]] = defaultdict(lambda: defaultdict(list))
    for seen in sorted(observations, key=lambda seen: seen.passage):
        articles[seen.pair][seen.story].append(seen)
    return {
        pair: [_story(sentences, relations) for sentences in articles[pair].values()]
        for pair in sorted(articles)
    }


def _story(sentences: Sequence[Observation], relations: Relations | None) -> Story:
    first, rows = sentences[0], []
    if relations and relations.languages.get(first.pair) == first.lang:
        rows = [row for seen in sentences if (row := relations.weights(seen)) is not None]
    return Story(
        month=first.month,
        lang=first.lang,
        outlet=first.outlet,
        country=first.outlet_country,
        sentiment=fmean(seen.sentiment for seen in sentences),
        weights=np.add.reduce(rows) / len(rows) if rows else None,
    )
