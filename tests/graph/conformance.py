"""Checks a store against the ontology and the shapes that the package publishes."""

from importlib.resources import files

import pyshacl
from rdflib import RDF, Graph, URIRef

from detente.graph.exporting import to_rdflib
from detente.graph.vocabulary import PREFIXES

# What SHACL's core cannot say.
EDGES_OF_STANCES = """
SELECT DISTINCT ?source ?edge ?target {
  ?stance dt:source ?source ; dt:target ?target ; dt:polarity ?polarity .
  FILTER NOT EXISTS { ?stance dt:voice dt:Hearsay }
  BIND (IF(?polarity = dt:Support, dt:supports, dt:opposes) AS ?edge)
}
"""


def packaged(name):
    return Graph().parse(data=(files("detente.graph") / name).read_text(), format="turtle")


def own_terms(graph):
    nodes = {node for triple in graph for node in triple if isinstance(node, URIRef)}
    return {node for node in nodes if node.startswith(PREFIXES["dt"])}


def assert_graph_conforms(graph):
    assert len(graph) > 0, "an empty graph proves nothing"
    conforms, _, report = pyshacl.validate(graph, shacl_graph=packaged("shapes.ttl"))
    assert conforms, report[:5_000]
    undefined = own_terms(graph) - set(packaged("ontology.ttl").subjects(RDF.type))
    assert not undefined, f"not in the ontology: {undefined}"
    edges = [URIRef(PREFIXES["dt"] + name) for name in ("supports", "opposes")]
    shortcuts = {triple for edge in edges for triple in graph.triples((None, edge, None))}
    founded = {tuple(row) for row in graph.query(EDGES_OF_STANCES, initNs=PREFIXES)}
    assert shortcuts == founded, f"shortcuts and stances disagree on {shortcuts ^ founded}"


def assert_conforms(store_directory):
    """The latest snapshot fits the shapes, uses only defined terms and has the right shortcuts."""
    assert_graph_conforms(to_rdflib(store_directory))
