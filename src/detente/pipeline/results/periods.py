"""A pair's months, both ways together and one way, to which several models contribute."""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np
from pyoxigraph import Literal, NamedNode, Quad

from detente.analysis.corpus import Corpus
from detente.analysis.findings import Findings
from detente.analysis.larn.results import Weights
from detente.analysis.positions.results import Estimate
from detente.graph.terms import day, decimal, describe
from detente.graph.vocabulary import DT, RDF
from detente.pipeline.results import nodes
from detente.pipeline.results.nodes import Period, Property

LEAST_SHARE = 0.1
"""Of one passage. Lesser weights, which would be most of the graph, are left out."""


def observed_periods(findings: Findings) -> set[Period]:
    """Those with passages, of which some model has something to say."""
    return {
        *(findings.positions.pairs if findings.positions else ()),
        *(findings.relations.months if findings.relations else ()),
        *(findings.changes or ()),
    }


def pair_period_quads(corpus: Corpus, findings: Findings) -> Iterator[Quad]:
    counts = Counter((each.pair, each.month) for each in corpus.observations)
    estimates = findings.positions.pairs if findings.positions else {}
    months = findings.relations.months if findings.relations else {}
    changes = findings.changes or {}
    latest: dict[tuple[str, str], NamedNode] = {}
    for period in sorted(observed_periods(findings)):
        node, pair = nodes.pair_period(period), period[0]
        yield from describe(
            node,
            *_pair_period(period, counts[period]),
            *_sentiment(estimates.get(period)),
            (DT.change, decimal(changes[period]) if period in changes else None),
            (DT.previous, latest.get(pair)),
        )
        if month := months.get(period):
            rate = None if month.change_rate is None else decimal(month.change_rate)
            yield from describe(node, (DT.changeRate, rate))
            yield from _mix_quads(node, DT.relation, nodes.relation, month.weights, month.count)
        latest[pair] = node
    for period, sentiment in findings.positions.inferred.items() if findings.positions else ():
        yield from describe(
            nodes.pair_period(period),
            *_pair_period(period, 0),
            (DT.inferredSentiment, decimal(sentiment)),
        )


def directed_period_quads(findings: Findings) -> Iterator[Quad]:
    estimates = findings.positions.directed if findings.positions else {}
    months = findings.events.months if findings.events else {}
    for period in estimates.keys() | months.keys():
        (source, target), start = period
        node, estimate = nodes.node("directed-period", source, target, start), estimates.get(period)
        yield from describe(
            node,
            (RDF.type, DT.DirectedPeriod),
            *nodes.direction(source, target),
            (DT.start, day(start)),
            (DT.count, Literal(estimate.passages) if estimate else None),
            *_sentiment(estimate),
        )
        if month := months.get(period):
            yield Quad(node, DT.eventCount, Literal(month.count))
            yield from _mix_quads(node, DT.eventClass, nodes.event_class, month.mix, month.count)


def _pair_period(period: Period, count: int) -> list[Property]:
    pair, start = period
    return [
        (RDF.type, DT.PairPeriod),
        *nodes.actors(pair),
        (DT.start, day(start)),
        (DT.count, Literal(count)),
    ]


def _sentiment(estimate: Estimate | None) -> list[Property]:
    if estimate is None:
        return []
    return [
        (DT.sentiment, decimal(estimate.sentiment)),
        (DT.uncertainty, decimal(estimate.uncertainty)),
    ]


def _mix_quads(
    period: NamedNode, link: NamedNode, part: Callable[[int], NamedNode], mix: Weights, count: int
) -> Iterator[Quad]:
    """The leading part, and a share for it and for every other that amounts to anything."""
    leading = int(mix.argmax())
    yield Quad(period, link, part(leading))
    for index in {leading, *np.flatnonzero(mix * count >= LEAST_SHARE).tolist()}:
        yield from nodes.share_quads(period, link, part(index), float(mix[index]))
