"""Camps and triangles."""

import datetime
from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, Quad

from detente.analysis.camps import Camp
from detente.analysis.triangles import Triangles
from detente.graph.articles import POLARITIES
from detente.graph.terms import day, decimal, describe
from detente.graph.vocabulary import DT, RDF, RDFS, WD
from detente.kb.base import KnowledgeBase
from detente.pipeline.results.nodes import Property, node

_NAMES_IN_A_LABEL = 3


def camp_quads(camps: Sequence[Camp], kb: KnowledgeBase) -> Iterator[Quad]:
    nodes = {(camp.year, camp.lineage): node("camp", camp.year, *camp.members) for camp in camps}
    for camp in camps:
        foremost = camp.members[:_NAMES_IN_A_LABEL]
        label = ", ".join(kb[qid].label() if qid in kb else qid for qid in foremost)
        yield from describe(
            nodes[camp.year, camp.lineage],
            (RDF.type, DT.Camp),
            (RDFS.label, Literal(label)),
            *_year(camp.year),
            *((DT.member, WD[qid]) for qid in camp.members),
            (DT.lineage, Literal(camp.lineage)),
            (DT.previous, nodes.get((camp.year - 1, camp.lineage))),
            (DT.supportWithin, Literal(camp.support)),
            (DT.oppositionWithin, Literal(camp.opposition)),
        )


def triangle_quads(found: Triangles) -> Iterator[Quad]:
    for each in found.triangles:
        yield from describe(
            node("triangle", each.year, *each.pair, each.third),
            (RDF.type, DT.Triangle),
            *_year(each.year),
            *((DT.corner, WD[qid]) for qid in each.pair),
            (DT.third, WD[each.third]),
            (DT.sharedSide, POLARITIES[each.shared]),
            (DT.mutualSide, POLARITIES[each.mutual]),
        )
    for test in found.tests:
        low, high = test.chance_interval
        yield from describe(
            node("triangle-test", test.year, test.shared),
            (RDF.type, DT.TriangleTest),
            *(_year(test.year) if test.year else ()),
            (DT.sharedSide, POLARITIES[test.shared]),
            (DT.count, Literal(test.count)),
            (DT.friendlyShare, decimal(test.friendly)),
            (DT.chanceShare, decimal(test.chance)),
            (DT.chanceLow, decimal(low)),
            (DT.chanceHigh, decimal(high)),
            (DT.pValue, decimal(test.p_value)),
        )


def _year(year: int) -> list[Property]:
    return [(DT.start, day(datetime.date(year, 1, 1))), (DT.end, day(datetime.date(year, 12, 31)))]
