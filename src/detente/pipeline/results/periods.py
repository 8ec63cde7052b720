"""A pair's months, both ways together and one way, to which several models contribute."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np
from pyoxigraph import Literal, NamedNode, Quad

from detente.analysis.corpus import Corpus
from detente.analysis.findings import Findings
from detente.analysis.larn.results import RelationMonth, Weights
from detente.analysis.observations import Dyad, Period
from detente.analysis.positions.results import Estimate
from detente.graph.terms import day, decimal, describe
from detente.graph.vocabulary import DT, PROV, RDF, own_iri
from detente.pipeline.results import nodes
from detente.pipeline.results.nodes import Property

LEAST_SHARE = 0.1
"""Of one passage. Lesser weights, which would be most of the graph, are left out."""
MAIN_RELATIONS = 3
"""A pair's heaviest, which are kept in all its months so that their trends have no gaps."""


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
    changes, evidence = findings.changes or {}, findings.evidence or {}
    main = _main_relations(months)
    latest: dict[Dyad, NamedNode] = {}
    for period in sorted(observed_periods(findings)):
        node, pair = nodes.pair_period(period), period[0]
        yield from describe(
            node,
            *_pair_period(period, counts[period]),
            *_sentiment(estimates.get(period)),
            (DT.change, decimal(changes[period]) if period in changes else None),
            *((PROV.hadPrimarySource, own_iri("passage", p)) for p in evidence.get(period, ())),
            (DT.previous, latest.get(pair)),
        )
        if month := months.get(period):
            rate = None if month.change_rate is None else decimal(month.change_rate)
            yield from describe(node, (DT.changeRate, rate))
            yield from _mix_quads(
                node, DT.relation, nodes.relation, month.weights, month.count, main.get(pair, ())
            )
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


def _main_relations(months: Mapping[Period, RelationMonth]) -> dict[Dyad, list[int]]:
    """For each pair that has more than one month, and so a trend."""
    masses = defaultdict(list)
    for (pair, _), month in months.items():
        masses[pair].append(month.weights * month.count)
    return {
        pair: np.argsort(-np.add.reduce(rows), kind="stable")[:MAIN_RELATIONS].tolist()
        for pair, rows in masses.items()
        if len(rows) > 1
    }


def _mix_quads(
    period: NamedNode,
    link: NamedNode,
    part: Callable[[int], NamedNode],
    mix: Weights,
    count: int,
    kept: Iterable[int] = (),
) -> Iterator[Quad]:
    """The leading part, and a share for it, for `kept` and for all that amount to anything."""
    leading = int(mix.argmax())
    yield Quad(period, link, part(leading))
    for index in {leading, *kept, *np.flatnonzero(mix * count >= LEAST_SHARE).tolist()}:
        yield from nodes.share_quads(period, link, part(index), float(mix[index]))
