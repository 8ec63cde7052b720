"""Where the corpus models' results are in the graph, and how they are taken out.

One `dt:Analysis` node vouches for all of them. It is written last, and it goes in the same
transaction as any passage that goes, so results without it are never to be published.
"""

from collections.abc import Iterable, Iterator

from pyoxigraph import NamedNode, Quad, Store

from detente.graph.vocabulary import DT, RDF

RESULT_CLASSES = (
    DT.Attribution,
    DT.Observation,
    DT.PairPeriod,
    DT.DirectedPeriod,
    DT.Relation,
    DT.ContextWord,
    DT.EventClass,
    DT.EventPath,
    DT.Share,
    DT.Position,
    DT.Intercepts,
    DT.Coverage,
    DT.Camp,
    DT.Triangle,
    DT.TriangleTest,
)

_NODES_PER_TRANSACTION = 20_000


def analysis_quads(store: Store) -> set[Quad]:
    return set(_instances(store, [DT.Analysis]))


def result_quads(store: Store) -> Iterator[Quad]:
    """All but the `dt:Analysis` node."""
    return _instances(store, RESULT_CLASSES)


def drop_results(store: Store) -> None:
    """In transactions small enough for memory, each of whole nodes."""
    for kind in RESULT_CLASSES:
        nodes = f"SELECT ?node {{ ?node a {kind} }} LIMIT {_NODES_PER_TRANSACTION}"
        while any(store.quads_for_pattern(None, RDF.type, kind)):
            store.update(
                f"DELETE {{ ?node ?p ?o }} WHERE {{ {{ {nodes} }} LATERAL {{ ?node ?p ?o }} }}"
            )


def _instances(store: Store, classes: Iterable[NamedNode]) -> Iterator[Quad]:
    for kind in classes:
        for typed in store.quads_for_pattern(None, RDF.type, kind):
            if str(typed.subject).startswith("<urn:detente:"):  # In a dump it might be an actor.
                yield from store.quads_for_pattern(typed.subject, None, None)
