import re
from pathlib import Path

import pytest
from rdflib import RDF, RDFS

from detente.graph.exporting import to_rdflib
from detente.graph.vocabulary import PREFIXES
from tests.graph.conformance import assert_conforms, assert_graph_conforms, own_terms, packaged
from tests.graph.samples import CARLA, PARTY, extraction, rows, write_store

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "graph.md").read_text()


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    news = [extraction(url="x.pt/1", date_is_capture=True), extraction(CARLA, None, date=None)]
    return write_store(tmp_path_factory.mktemp("store"), news)


def test_what_the_writer_writes_conforms(store):
    assert_conforms(store)


def swap(kind, name, value):
    new = f"INSERT {{ ?x {name} {value} }}" if value else ""
    return f"DELETE {{ ?x {name} ?old }} {new} WHERE {{ ?x a {kind} ; {name} ?old }}"


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (swap("dt:Stance", "dt:confidence", "1.2"), "dt:confidence"),
        (swap("dt:Stance", "dt:sentiment", "6.0"), "dt:sentiment"),
        (swap("dt:Stance", "dt:polarity", "dt:Stance"), "dt:polarity"),
        (swap("dt:Stance", "dt:target", '"Costa"'), "dt:target"),
        (swap("dt:Stance", "dt:source", None), "dt:source"),
        (swap("dt:Stance", "dt:evidence", '"no language"'), "dt:evidence"),
        (swap("dt:Stance", "dt:date", '"2001-01-01"^^xsd:date'), "dt:date"),
        (swap("dt:Stance", "dt:dateIsCapture", None), "dt:dateIsCapture"),
        (swap("dt:Stance", "dt:article", "[]"), "dt:article"),
        (swap("dt:Stance", "dt:passage", None), "ExtractedStance"),
        (swap("dt:Stance", "prov:wasGeneratedBy", None), "prov:wasGeneratedBy"),
        (swap("dt:Mention", "dt:endOffset", "0"), "LessThan"),
        (swap("dt:Pair", "dt:supportScore", None), "dt:supportScore"),
        (swap("dt:Person", "dt:name", None), "dt:name"),
        (swap("wikibase:Item", "dt:validFrom", '"2015-11-26T00:00:00Z"^^xsd:dateTime'), "xsd:date"),
        (swap("dt:Person", "dt:opposes", None), "shortcuts"),
        ("INSERT DATA { wd:Q1 dt:supports wd:Q2 }", "shortcuts"),
        ("INSERT DATA { wd:Q1 dt:admires wd:Q2 }", "not in the ontology"),
    ],
)
def test_bad_data_is_rejected(store, damage, complaint):
    graph = to_rdflib(store)
    graph.update(damage, initNs=PREFIXES)
    with pytest.raises(AssertionError, match=complaint):
        assert_graph_conforms(graph)


def test_the_ontology_the_shapes_and_the_docs_have_the_same_terms():
    ontology = packaged("ontology.ttl")
    defined = own_terms(ontology)
    assert all(ontology.value(t, RDF.type) and ontology.value(t, RDFS.comment) for t in defined)
    assert own_terms(packaged("shapes.ttl")) <= defined
    pages = PAGE + (DOCS / "analysis.md").read_text()
    documented = {PREFIXES["dt"] + name for name in re.findall(r"\bdt:(\w+)", pages)}
    assert documented == set(map(str, defined))
    assert all(f"`{prefix}`" in PAGE for prefix in PREFIXES)


def test_the_query_in_the_docs_runs(store):
    (query,) = re.findall(r"```sparql\n(.*?)```", PAGE, flags=re.DOTALL)
    assert rows(store, query) == [(PARTY, "1")]
