import re
from dataclasses import replace
from pathlib import Path

import pytest

from detente.graph.exporting import export_graph, to_rdflib
from detente.graph.importing import import_file
from detente.graph.passages import read_passages
from detente.graph.results import RESULT_CLASSES
from detente.graph.snapshots import Snapshot
from detente.graph.vocabulary import PREFIXES, RDF
from detente.graph.writer import GraphWriter
from detente.settings import Settings
from tests.analysis.findings import NEWS, write_analysed_store
from tests.analysis.world import KB, NORA, NORLAND, story
from tests.graph.conformance import assert_conforms, assert_graph_conforms
from tests.graph.samples import rows, triples, write_store
from tests.graph.test_shapes import swap


@pytest.fixture
def store(tmp_path):
    return write_analysed_store(tmp_path / "store")


def unanalysed(tmp_path, news):
    return triples(write_store(tmp_path / "plain", news, kb=KB))


def test_passages_are_read_back_as_they_were_written(store):
    with Snapshot(store) as snapshot:
        read = {(a.id, a.date, a.date_is_capture): p for _, a, p in read_passages(snapshot.store)}
    assert read == {
        (n.article.id, n.article.date, n.article.date_is_capture): n.passages[0] for n in NEWS
    }


def test_results_of_every_class_conform(store):
    assert {q.object for q in triples(store) if q.predicate == RDF.type} >= set(RESULT_CLASSES)
    assert_conforms(store)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("INSERT { ?p dt:sentiment 1.0 } WHERE { ?p dt:inferredSentiment [] }", "Xone"),
        (swap("dt:Observation", "prov:wasDerivedFrom", "<urn:gone>"), "wasDerivedFrom"),
        (swap("dt:Attribution", "dt:reason", None), "dt:reason"),
        (swap("dt:PairPeriod", "dt:relation", "<urn:gone>"), "dt:relation"),
    ],
)
def test_bad_results_are_rejected(store, damage, complaint):
    graph = to_rdflib(store)
    graph.update(damage, initNs=PREFIXES)
    with pytest.raises(AssertionError, match=complaint):
        assert_graph_conforms(graph)


def test_the_query_in_the_docs_gives_the_reasons(store):
    page = (Path(__file__).parents[2] / "docs" / "analysis.md").read_text()
    (query,) = re.findall(r"```sparql\n(.*?)```", page, flags=re.DOTALL)
    assert rows(store, query.replace("Q30", NORLAND)) == [
        (NORLAND, "Capital", "1"),
        (NORLAND, "Demonym", "1"),
        (NORA, "Leader", "1"),
    ]


def test_no_result_outlives_a_removed_article(store, tmp_path):
    with GraphWriter(store) as graph:
        graph.remove([NEWS[0].article.id])
        graph.publish()
    assert triples(store) == unanalysed(tmp_path, NEWS[1:])


def test_no_result_outlives_an_altered_passage(store, tmp_path):
    altered = replace(NEWS[0], passages=NEWS[1].passages)
    write_store(store, [altered], kb=KB)
    assert triples(store) == unanalysed(tmp_path, [altered, *NEWS[1:]])


def test_results_stay_when_news_is_added_or_written_again(store):
    before = triples(store)
    assert triples(write_store(store, [*NEWS, story("Sam meets Emma")], kb=KB)) > before


def test_an_interrupted_replacement_is_never_seen(store, tmp_path):
    before = triples(store)

    def interrupted():
        yield from (quad for quad in before if "camp" in quad.subject.value)
        raise KeyboardInterrupt

    with GraphWriter(store) as graph, pytest.raises(KeyboardInterrupt):
        graph.replace_results(graph.analysis(), interrupted())
    assert triples(store) == before
    assert triples(write_store(store, kb=KB)) == unanalysed(tmp_path, NEWS)


@pytest.mark.parametrize("name", ["graph.ttl", "graph.jsonld"])
def test_a_dump_keeps_its_results(store, tmp_path, name):
    export_graph(store, tmp_path / name)
    for _ in range(2):
        assert not import_file(tmp_path / "new", tmp_path / name, settings=Settings()).left_out
        assert triples(tmp_path / "new") == triples(store)


def test_results_are_not_imported_into_other_news(store, tmp_path):
    other = story("Sam meets Emma")
    export_graph(store, tmp_path / "graph.nt")
    mixed = write_store(tmp_path / "mixed", [other], kb=KB)
    (why,) = import_file(mixed, tmp_path / "graph.nt", settings=Settings()).left_out
    assert "`detente analyze`" in why
    assert triples(mixed) == unanalysed(tmp_path, [other, *NEWS])
