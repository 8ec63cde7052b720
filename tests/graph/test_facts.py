import dataclasses
import re

import pytest
from pyoxigraph import Literal, NamedNode, Store

from detente.graph import writer as writer_module
from detente.graph.facts import entity_quads
from detente.graph.vocabulary import DT, PREFIXES, PROV, RDF, WD, WDT, WIKIBASE, P
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.kb.properties import STORED_PROPERTIES
from detente.kb.statements import JULIAN, Absent, Coordinate, Quantity, Text, Time, Url
from tests.graph.conformance import assert_conforms
from tests.graph.samples import (
    ANA,
    BRUNO,
    CABINET,
    OFFICE,
    PARTY,
    entity,
    extraction,
    fact,
    knowledge_base,
    rows,
    triples,
    write_store,
)

BOUNDS = "OPTIONAL { ?x dt:validFrom ?from } OPTIONAL { ?x dt:validUntil ?until }"


def reachable(store, node, keep):
    """The kept triples of a node, of its statements and of their values."""
    found = {quad for quad in store.quads_for_pattern(node, None, None) if keep(quad)}
    owned = (PREFIXES["wds"], PREFIXES["wdv"])
    below = {q.object for q in found if isinstance(q.object, NamedNode)}
    return found.union(*(reachable(store, n, keep) for n in below if n.value.startswith(owned)))


def test_our_triples_equal_wikidatas_own(shared_data):
    samples = shared_data / "kb" / "wikidata-samples"
    person = KnowledgeBase.from_files([samples / "Q182397.json"])["Q182397"]
    ours, theirs = Store(), Store()
    ours.extend(entity_quads(person))
    theirs.load(path=samples / "Q182397.ttl")
    node = WD.Q182397

    def is_compared(quad):
        if PREFIXES["dt"] in str(quad) or quad.predicate == PROV.wasDerivedFrom:
            return False  # Our additions, and references.
        if quad.subject != node:
            return True
        if isinstance(quad.object, Literal) and quad.object.language in ("en", "pt", "mul"):
            return not quad.predicate.value.endswith(("#prefLabel", "/name"))  # The label again.
        name = re.fullmatch(r".*/prop/(?:direct/)?(P\d+)", quad.predicate.value)
        return bool(name) and name[1] in STORED_PROPERTIES

    expected = reachable(theirs, node, is_compared)
    assert reachable(ours, node, is_compared) == expected
    covered = {quad.predicate for quad in expected}
    assert {P.P102, P.P39, P.P26, P.P27, P.P106, P.P69, WDT.P569, WDT.P18} <= covered
    assert WIKIBASE.timePrecision in covered


def test_wikidatas_awkward_samples_conform(shared_data, tmp_path):
    samples = shared_data / "kb" / "wikidata-samples"
    kb = KnowledgeBase.from_files([samples / "Q45.json", samples / "Q8413.json"])
    assert_conforms(write_store(tmp_path, kb=kb))
    # Oxigraph keeps an ill-formed time without a word, but cannot take its year.
    times = "SELECT (YEAR(?time) AS ?year) { [] wikibase:timeValue ?time }"
    assert ("1143",) in rows(tmp_path, times)
    assert (None,) not in rows(tmp_path, times)


def test_wdt_has_the_best_rank_and_p_has_them_all(tmp_path):
    parties = fact("P102", "Q1", rank="preferred"), fact("P102", "Q2")
    wrong = fact("P39", "Q3", rank="deprecated", start="2000")
    write_store(tmp_path, kb=knowledge_base(entity(ANA, "Ana", *parties, wrong)))
    assert rows(tmp_path, "SELECT ?v { [] wdt:P102|wdt:P39 ?v }") == [("Q1",)]
    assert rows(tmp_path, "SELECT ?v { [] ps:P102|ps:P39 ?v }") == [("Q1",), ("Q2",), ("Q3",)]
    assert rows(tmp_path, "SELECT ?x { ?x dt:validFrom [] }") == []


def test_bounds_are_dates_as_wide_as_their_precision(tmp_path):
    write_store(tmp_path, [extraction()])
    term = f"SELECT ?from ?until {{ ?x ps:P39 wd:{OFFICE} ; pq:P5054 wd:{CABINET} {BOUNDS} }}"
    assert rows(tmp_path, term) == [("2015-11-26", "2019-10-31")]
    cabinet = f"SELECT ?from ?until {{ VALUES ?x {{ wd:{CABINET} }} {BOUNDS} }}"
    assert rows(tmp_path, cabinet) == [("2015-11-26", "2019-12-31")]
    assert rows(
        tmp_path,
        """SELECT ?party { [] dt:source/p:P102 [ ps:P102 ?party ; dt:validFrom ?from ] ;
          dt:date ?date FILTER (?from <= ?date) }""",
    ) == [(PARTY,)]


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Time(2020, precision=9), "2020-01-01T00:00:00Z"),
        (Time(1582, 10, 5, calendar=JULIAN), "1582-10-15T00:00:00Z"),
        (Time(-44, precision=9), "-0043-01-01T00:00:00Z"),
        (Text("Lobo", "zh-classical"), "Lobo"),
        (Url("https://example.org/a b"), "https://example.org/a%20b"),
        (Quantity("+42"), "+42"),
        (Coordinate(38.7, -9.1), "Point(-9.1 38.7)"),
        ("PT", "PT"),
    ],
)
def test_each_kind_of_value(value, written):
    quads = entity_quads(entity(ANA, "Ana", fact("P1", value)))
    assert [quad.object.value for quad in quads if quad.predicate == WDT.P1] == [written]


def test_unknown_and_absent_values_need_no_blank_node(tmp_path):
    facts = fact("P22", Absent.UNKNOWN), fact("P25", Absent.UNKNOWN), fact("P40", Absent.NONE)
    write_store(tmp_path, kb=knowledge_base(entity(ANA, "Ana", *facts)))
    parents = "SELECT DISTINCT ?v { [] wdt:P22|wdt:P25|wdt:P40 ?v FILTER isIRI(?v) }"
    assert len(rows(tmp_path, parents)) == 2
    assert rows(tmp_path, "SELECT ?who { ?who a wdno:P40, dt:Person }") == [(ANA,)]


def test_actors_have_a_class_and_one_name(tmp_path):
    only_mul = dataclasses.replace(entity(ANA, ""), labels={"mul": "Ana Lobo"})
    party, office = knowledge_base()[PARTY], knowledge_base()[OFFICE]
    write_store(tmp_path, kb=knowledge_base(only_mul, party, office))
    actors = "SELECT ?name ?class { [] a dt:Actor, ?class ; dt:name ?name }"
    assert {("Ana Lobo", "Person"), ("Partido do Vale", "Party")} < set(rows(tmp_path, actors))
    assert rows(tmp_path, 'SELECT ?who { ?who rdfs:label "Ana Lobo"@mul }') == [(ANA,)]
    assert not any(q.object == DT.Actor for q in entity_quads(office) if q.predicate == RDF.type)


NEWER = knowledge_base(
    entity(ANA, "Ana Lobo Reis", fact("P102", PARTY, start="2011", end="2020")),
    entity(BRUNO, "Bruno Sá"),
)


def test_a_newer_knowledge_base_leaves_no_stale_fact_and_keeps_the_edges(tmp_path):
    write_store(tmp_path / "refreshed", [extraction()])
    write_store(tmp_path / "refreshed", kb=NEWER)
    fresh = write_store(tmp_path / "fresh", [extraction()], kb=NEWER)
    assert triples(tmp_path / "refreshed") == triples(fresh)


def test_an_interrupted_refresh_is_mended_by_the_next(tmp_path, monkeypatch):
    def interrupt_at_bruno(each):
        if each.id == BRUNO:
            raise KeyboardInterrupt
        return entity_quads(each)

    before = triples(write_store(tmp_path))
    with monkeypatch.context() as patch, GraphWriter(tmp_path) as writer:
        patch.setattr(writer_module, "ENTITIES_PER_CHANGE", 1)
        patch.setattr(writer_module, "entity_quads", interrupt_at_bruno)
        with pytest.raises(KeyboardInterrupt):
            writer.set_knowledge_base(NEWER)
    assert triples(write_store(tmp_path)) == before
