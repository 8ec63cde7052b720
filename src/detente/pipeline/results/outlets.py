"""Each outlet's and each country's coverage of a pair."""

from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, Quad

from detente.analysis.outlets import Coverage
from detente.graph.terms import decimal, describe
from detente.graph.vocabulary import DT, RDF
from detente.pipeline.results.nodes import actors, node, relation, share_quads

_GROUPINGS = {"outlet": DT.byOutlet, "country": DT.byOutletCountry}


def coverage_quads(coverage: Iterable[Coverage]) -> Iterator[Quad]:
    for each in coverage:
        subject = node("coverage", *each.pair, each.grouping, each.name)
        yield from describe(
            subject,
            (RDF.type, DT.Coverage),
            *actors(each.pair),
            (_GROUPINGS[each.grouping], Literal(each.name)),
            (DT.count, Literal(each.articles)),
            (DT.sentiment, decimal(each.sentiment.value)),
            (DT.margin, decimal(each.sentiment.margin)),
            (DT.lean, decimal(each.lean.value) if each.lean else None),
            (DT.leanMargin, decimal(each.lean.margin) if each.lean else None),
        )
        for index, weight in each.relations.items():
            yield from share_quads(subject, DT.relation, relation(index), *weight)
