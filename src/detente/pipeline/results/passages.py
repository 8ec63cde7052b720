"""What is said of single passages: whom their names count for, and each pair in them."""

from collections.abc import Container, Iterator

from pyoxigraph import Quad

from detente.analysis.corpus import Corpus
from detente.analysis.larn.results import Relations
from detente.analysis.nations import Reason
from detente.analysis.observations import Period
from detente.graph.articles import mention_iri
from detente.graph.terms import decimal, describe
from detente.graph.vocabulary import DT, PROV, RDF, WD, own_iri
from detente.pipeline.results.nodes import direction, node, pair_period, relation

_REASONS = {
    Reason.DEMONYM: DT.Demonym,
    Reason.CAPITAL: DT.Capital,
    Reason.LEADER: DT.Leader,
    Reason.LEADER_ELECT: DT.LeaderElect,
    Reason.MINISTER: DT.Minister,
}


def attribution_quads(corpus: Corpus) -> Iterator[Quad]:
    for passage, attributions in corpus.attributions.items():
        for mention, attribution in attributions.items():
            mention_node = mention_iri(mention, own_iri("passage", passage))
            yield from describe(
                node("attribution", mention_node.value),
                (RDF.type, DT.Attribution),
                (DT.mention, mention_node),
                (DT.countsFor, WD[attribution.country]),
                (DT.reason, _REASONS[attribution.reason]),
                (DT.office, WD[attribution.office] if attribution.office else None),
            )


def observation_quads(
    corpus: Corpus, relations: Relations | None, periods: Container[Period]
) -> Iterator[Quad]:
    for each in corpus.observations:
        leading = relations.leading(each) if relations else None
        period = (each.pair, each.month) if each.month else None
        yield from describe(
            node("observation", each.passage, *each.pair),
            (RDF.type, DT.Observation),
            (PROV.wasDerivedFrom, own_iri("passage", each.passage)),
            *direction(each.source, each.target),
            (DT.sentiment, decimal(each.sentiment)),
            (DT.period, pair_period(period) if period and period in periods else None),
            (DT.relation, None if leading is None else relation(leading)),
        )
