"""One atomic change to the live graph, together with all that follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Set
from itertools import chain, count, islice

from pyoxigraph import NamedNode, Quad, Store

from detente.graph.articles import SHORTCUTS
from detente.graph.vocabulary import DT, PREFIXES, PROV

BULK_QUADS = 10_000

_EDGE = {DT.source, DT.polarity, DT.target, DT.voice}


def apply_change(store: Store, *, old: Set[Quad], new: Set[Quad]) -> None:
    """Put `new` in the place of `old`, and keep shortcut edges and shared nodes in step."""
    gone = old - new
    edges = _edges(new)
    added = [*(new - old), *(Quad(source, SHORTCUTS[way], to) for source, way, to in edges)]
    if not gone:
        add_quads(store, added)
        return
    # Only one SPARQL update can both remove and add in one transaction.
    steps = [
        f"DELETE DATA {{ {_data(gone)} }}",
        f"INSERT DATA {{ {_data(added)} }}",
        *(_drop_edge_if_unfounded(*edge) for edge in _edges(old) - edges),
        *(_drop_node_if_unused(node) for node in shared_nodes(gone)),
    ]
    store.update(";\n".join(steps))


def add_quads(store: Store, quads: Iterable[Quad]) -> int:
    """Atomically; returns how many. The bulk loader is several times faster, but slow to start."""
    counter = count()
    rest = (quad for quad, _ in zip(quads, counter, strict=False))
    first = list(islice(rest, BULK_QUADS))
    (store.bulk_extend if len(first) == BULK_QUADS else store.extend)(chain(first, rest))
    return next(counter)


def shared_nodes(quads: Iterable[Quad]) -> set[NamedNode]:
    """The runs and time values that these triples point at, as others may too."""
    return {
        quad.object
        for quad in quads
        if isinstance(quad.object, NamedNode)
        and (quad.predicate == PROV.wasGeneratedBy or quad.object.value.startswith(PREFIXES["wdv"]))
    }


def _edges(quads: Iterable[Quad]) -> set[tuple[NamedNode, NamedNode, NamedNode]]:
    """The source, polarity and target of each stance that is no hearsay."""
    stances: dict[object, dict[NamedNode, NamedNode]] = defaultdict(dict)
    for quad in quads:
        if quad.predicate in _EDGE and isinstance(quad.object, NamedNode):
            stances[quad.subject][quad.predicate] = quad.object
    counted = (stance for stance in stances.values() if stance.get(DT.voice) != DT.Hearsay)
    return {(s[DT.source], s[DT.polarity], s[DT.target]) for s in counted}


def _data(quads: Iterable[Quad]) -> str:
    return " .\n".join(map(str, quads))


def _drop_edge_if_unfounded(source: NamedNode, polarity: NamedNode, target: NamedNode) -> str:
    stance = f"?stance {DT.source} {source}; {DT.target} {target}; {DT.polarity} {polarity}"
    stance += f" FILTER NOT EXISTS {{ ?stance {DT.voice} {DT.Hearsay} }}"
    edge = f"{source} {SHORTCUTS[polarity]} {target}"
    return f"DELETE {{ {edge} }} WHERE {{ FILTER NOT EXISTS {{ {stance} }} }}"


def _drop_node_if_unused(node: NamedNode) -> str:
    triple = f"{node} ?property ?value"
    return f"DELETE {{ {triple} }} WHERE {{ {triple} FILTER NOT EXISTS {{ ?user ?link {node} }} }}"
