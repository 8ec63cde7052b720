"""The names of result nodes, and the patterns that several families share."""

from collections.abc import Iterator
from functools import lru_cache

from pyoxigraph import NamedNode, Quad

from detente.analysis.observations import Dyad, Period
from detente.graph.terms import Term, decimal, describe
from detente.graph.vocabulary import DT, RDF, WD, own_iri
from detente.text import digest

Property = tuple[NamedNode, Term | None]


def node(kind: str, *identity: object) -> NamedNode:
    """Named by what it is about, so that a refit gives a pair's month the same IRI."""
    return own_iri(kind, digest(*identity))


@lru_cache(maxsize=4_096)
def pair_period(period: Period) -> NamedNode:
    pair, month = period
    return node("period", *pair, month)


def relation(index: int) -> NamedNode:
    return own_iri("relation", str(index))


def event_class(index: int) -> NamedNode:
    return own_iri("event-class", str(index))


def actors(pair: Dyad) -> list[Property]:
    return [(DT.actor, WD[qid]) for qid in pair]


def direction(source: str, target: str) -> list[Property]:
    return [(DT["from"], WD[source]), (DT.toward, WD[target])]


def share_quads(
    whole: NamedNode, link: NamedNode, part: NamedNode, weight: float, margin: float | None = None
) -> Iterator[Quad]:
    return describe(
        node("share", whole.value, part.value),
        (RDF.type, DT.Share),
        (DT.shareOf, whole),
        (link, part),
        (DT.weight, decimal(weight)),
        (DT.margin, None if margin is None else decimal(margin)),
    )
