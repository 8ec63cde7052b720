"""What a file has to offer a store, and how one of our own dumps is taken apart into that."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from pyoxigraph import NamedNode, Quad, Store

from detente.errors import InputError
from detente.graph.articles import SHORTCUTS, stored_article_quads
from detente.graph.candidates import stored_list_quads
from detente.graph.changes import shared_nodes
from detente.graph.corrections.storing import read_corrections
from detente.graph.facts import stored_entity_quads
from detente.graph.results import analysis_quads, result_quads
from detente.graph.terms import select

_PARTS = """
SELECT DISTINCT ?node ?is_entity {
  { ?node a schema:NewsArticle } UNION { ?stance dt:article ?node }
  UNION { ?node a dt:Correction }
  UNION { ?node a dt:PrivateState }
  UNION { ?node a wikibase:Item BIND (true AS ?is_entity) }
  FILTER (isIRI(?node))
}
"""
_UNNAMED = "SELECT ?node { ?node ?p ?o FILTER (isBlank(?node) || isBlank(?o) || isTRIPLE(?o)) }"
_BROKEN_STANCES = """
SELECT ?node {
  { SELECT DISTINCT ?node {
    VALUES ?part { dt:source dt:target dt:polarity dt:confidence dt:article } ?node ?part ?any
  } }
  OPTIONAL {
    ?node a dt:Stance ; dt:source ?source ; dt:target ?target ; dt:polarity ?polarity ;
      dt:confidence ?confidence ; dt:article ?article .
    OPTIONAL { ?node dt:sentiment ?sentiment }
    OPTIONAL { ?node dt:date ?date }
    BIND (
      isIRI(?article) && isIRI(?source) && STRSTARTS(STR(?source), STR(wd:Q))
      && isIRI(?target) && STRSTARTS(STR(?target), STR(wd:Q))
      && ?polarity IN (dt:Support, dt:Opposition) && ?confidence >= 0 && ?confidence <= 1
      && (!BOUND(?sentiment) || ABS(?sentiment) <= 5) && (!BOUND(?date) || YEAR(?date) > 0)
      AS ?sound
    )
  }
} GROUP BY ?node HAVING (COUNT(*) > 1 || !MIN(COALESCE(?sound, false)))
"""


@dataclass(kw_only=True)
class Incoming:
    parts: dict[NamedNode, list[Quad]] = field(default_factory=dict)
    """Each goes in whole, or not at all if the store already describes its node."""
    shared: list[Quad] = field(default_factory=list)
    """Runs and the like, which go in only if something that goes in points at them."""
    analysis: set[Quad] = field(default_factory=set)
    """The `dt:Analysis` node of `results`, which describe the file's passages as a whole."""
    results: list[Quad] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)


def from_own_dump(graph: Store, path: Path) -> Incoming:
    """Its articles, corrections, entities and results. One broken stance has it refused whole."""
    incoming = Incoming()
    for row in select(graph, _PARTS):
        read = stored_entity_quads if row["is_entity"] else stored_article_quads
        incoming.parts[row["node"]] = read(graph, row["node"])
    for row in select(graph, "SELECT ?node { ?node a dt:PeopleList FILTER (isIRI(?node)) }"):
        incoming.parts[row["node"]] = stored_list_quads(graph, row["node"])
    for row in select(graph, _BROKEN_STANCES):
        raise InputError(
            f"{path}: the stance {row['node']} needs exactly one valid source, target, polarity, "
            "confidence and article, and no bad date or sentiment; export the dump again."
        )
    _check_corrections(graph, path)
    if incoming.parts and any(select(graph, _UNNAMED)):
        raise InputError(f"{path} has blank nodes or triple terms; give each node an IRI.")
    taken = {quad for part in incoming.parts.values() for quad in part}
    for node in shared_nodes(taken):
        incoming.shared.extend(graph.quads_for_pattern(node, None, None))
    if analysis := analysis_quads(graph):
        incoming.analysis, incoming.results = analysis, list(result_quads(graph))
        taken.update(analysis, incoming.results)
    # The writer derives these again from the stances.
    shortcuts = (
        q for edge in SHORTCUTS.values() for q in graph.quads_for_pattern(None, edge, None)
    )
    if foreign := len(graph) - len(taken.union(incoming.shared, shortcuts)):
        incoming.left_out["triples of no article or entity"] = foreign
    return incoming


def _check_corrections(graph: Store, path: Path) -> None:
    """One that cannot be read would stop every later build."""
    try:
        is_sound = all(each.time.tzinfo and each.lang for each in read_corrections(graph))
    except (ValueError, KeyError, AttributeError):
        is_sound = False
    if not is_sound:
        raise InputError(f"{path} has a damaged correction; export the dump again.")
