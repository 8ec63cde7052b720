"""All results together, under the node that says what they were fitted on."""

from collections.abc import Iterator
from importlib.metadata import version

from pyoxigraph import Literal, Quad

from detente.analysis.corpus import Corpus
from detente.analysis.findings import Findings
from detente.graph.terms import describe
from detente.graph.vocabulary import DT, PROV, RDF
from detente.kb.base import KnowledgeBase
from detente.pipeline.results.language import event_class_quads, relation_quads
from detente.pipeline.results.nodes import node
from detente.pipeline.results.outlets import coverage_quads
from detente.pipeline.results.passages import attribution_quads, observation_quads
from detente.pipeline.results.periods import (
    directed_period_quads,
    observed_periods,
    pair_period_quads,
)
from detente.pipeline.results.positions import position_quads
from detente.pipeline.results.structure import camp_quads, triangle_quads


def describe_analysis(passages: int, kb: KnowledgeBase) -> set[Quad]:
    """The writer drops it if a passage is altered, so an equal count means equal passages."""
    release = version("detente")
    return set(
        describe(
            node("analysis", passages, kb.digest, release),
            (RDF.type, PROV.Activity),
            (RDF.type, DT.Analysis),
            (DT.count, Literal(passages)),
            (DT.knowledgeBase, Literal(kb.digest)),
            (DT.version, Literal(release)),
        )
    )


def describe_results(corpus: Corpus, findings: Findings, kb: KnowledgeBase) -> Iterator[Quad]:
    yield from attribution_quads(corpus)
    yield from observation_quads(corpus, findings.relations, observed_periods(findings))
    yield from pair_period_quads(corpus, findings)
    yield from directed_period_quads(findings)
    yield from coverage_quads(findings.coverage or ())
    yield from camp_quads(findings.camps or (), kb)
    if findings.relations:
        yield from relation_quads(findings.relations)
    if findings.events:
        yield from event_class_quads(findings.events)
    if findings.positions:
        yield from position_quads(findings.positions)
    if findings.triangles:
        yield from triangle_quads(findings.triangles)
