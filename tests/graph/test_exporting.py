import csv
import datetime
import resource
import tempfile
from pathlib import Path

import duckdb
import networkx
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

from detente.errors import InputError, StoreError
from detente.graph.exporting import export_graph, to_rdflib
from detente.graph.spreadsheet import as_text
from tests.graph.samples import ANA, BRUNO, CARLA, entity, extraction, triples, write_store
from tests.graph.samples import knowledge_base as kb

FORMULA = '=SUM(1;2) "diz"\nSá'
SYNTAXES = {"ttl": "turtle", "nt": "nt", "jsonld": "json-ld"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    news = [
        extraction(title=FORMULA, date="2019-01-01", url="http://x.pt/a b#c#d", confidence=1.0),
        extraction(date="2019-02-01", date_is_capture=True, confidence=0.8),
        extraction(polarity="support", reverse=True, date="2019-03-01", url="http://x.pt/1"),
        extraction(CARLA, date="2019-04-01", url="http://x.pt/1"),
        extraction(CARLA, polarity=None, date=None),
    ]
    return write_store(tmp_path_factory.mktemp("store"), news)


def read_back(path, syntax):
    with xopen(path, "rb") as file:
        return rdflib.Graph().parse(data=file.read(), format=SYNTAXES[syntax])


@pytest.mark.parametrize("name", ["g.ttl", "g.nt", "g.jsonld", "G.TTL.GZ", "g.nt.bz2", "g.nt.xz"])
def test_rdflib_reads_back_the_same_graph(store, tmp_path, name):
    export_graph(store, tmp_path / name)
    lower = (tmp_path / name).rename(tmp_path / name.lower())
    graph = read_back(lower, name.lower().split(".")[1])
    assert set(graph) == set(to_rdflib(store))
    assert len(graph) == len(triples(store))
    assert list(tmp_path.iterdir()) == [lower]


@settings(max_examples=4)
@given(title=st.text(min_size=20), path=st.text(min_size=5))
def test_any_title_and_url_survive_every_syntax(title, path):
    with tempfile.TemporaryDirectory() as folder:
        news = extraction(title=title, url=f"http://x.pt/{path}")
        store = write_store(Path(folder, "store"), [news], kb=kb(entity(ANA, "Ana")))
        expected = set(to_rdflib(store))
        assert rdflib.Literal(title, lang="pt") in {value for _, _, value in expected}
        for syntax in SYNTAXES:
            export_graph(store, out := Path(folder, f"graph.{syntax}"))
            assert set(read_back(out, syntax)) == expected


def test_csv_has_a_row_for_each_stance_and_no_formula(store, tmp_path):
    export_graph(str(store), f"{tmp_path}/edges.csv")
    with (tmp_path / "edges.csv").open(encoding="utf-8-sig", newline="") as file:
        first, *rest = csv.DictReader(file)
    assert len(rest) == 3
    assert (first["source"], first["target_name"]) == (ANA, "Bruno Sá")
    assert (first["polarity"], first["sentiment"]) == ("opposition", "-4.9")
    assert first["evidence"] == "'" + FORMULA


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\r", "＝1"])
def test_formulas_become_text(cell):
    assert as_text(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["", "Costa", "-3.8", "+1", "-1e-05", "2019-03-09", "a=b"])
def test_other_cells_are_left_alone(cell):
    assert as_text(cell) == cell


def test_parquet_is_typed_and_verbatim(store, tmp_path):
    export_graph(store, out := tmp_path / "it's [1].parquet")
    table = duckdb.read_parquet(str(out.rename(tmp_path / "edges.parquet")))
    found = table.select("date, date_is_capture, confidence, evidence, outlet").fetchall()
    assert len(found) == 4
    assert found[0] == (datetime.date(2019, 1, 1), False, 1.0, FORMULA, None)
    assert found[1][1] is True


def test_gexf_keeps_support_apart_from_opposition(store, tmp_path):
    export_graph(store, tmp_path / "network.gexf")
    network = networkx.read_gexf(tmp_path / "network.gexf")
    assert network.nodes[BRUNO]["label"] == "Bruno Sá"
    edges = {
        (source, target, data["polarity"], data["weight"], data["signed_weight"])
        for source, target, data in network.edges(data=True)
    }
    assert edges == {
        (ANA, BRUNO, "opposition", 2, -2),
        (ANA, BRUNO, "support", 1, 1),
        (CARLA, BRUNO, "opposition", 1, -1),
    }


def test_a_store_without_stances_gives_empty_edge_lists(tmp_path):
    store = write_store(tmp_path / "store")
    for name in ("edges.csv", "edges.parquet", "edges.gexf"):
        export_graph(store, tmp_path / name)
    assert len((tmp_path / "edges.csv").read_bytes().splitlines()) == 1
    assert duckdb.read_parquet(str(tmp_path / "edges.parquet")).shape == (0, 17)
    assert len(networkx.read_gexf(tmp_path / "edges.gexf")) == 0


def test_a_politiquices_query_runs_on_its_vocabulary(store, tmp_path):
    export_graph(store, tmp_path / "g.ttl", vocabulary="politiquices")
    graph = read_back(tmp_path / "g.ttl", "ttl")
    answers = graph.query(
        """SELECT ?date ?type ?name1 ?name2 ?url {
          ?relation politiquices:type ?type ; politiquices:score ?score ; politiquices:url ?url ;
            politiquices:ent1 ?ent1 ; politiquices:ent1_str ?name1 ; politiquices:ent2_str ?name2 .
          ?url dc:title ?title ; dc:date ?date . ?ent1 wdt:P31 wd:Q5 } ORDER BY ?date"""
    )
    assert [tuple(map(str, row[:4])) for row in answers] == [
        ("2019-01-01", "ent1_opposes_ent2", "Ana Lobo", "Bruno Sá"),
        ("2019-02-01", "ent1_opposes_ent2", "Ana Lobo", "Bruno Sá"),
        ("2019-03-01", "ent2_supports_ent1", "Bruno Sá", "Ana Lobo"),
        ("2019-04-01", "ent1_opposes_ent2", "Carla Paz", "Bruno Sá"),
    ]
    assert [str(row.url).partition("#")[0] for row in answers][2:] == ["http://x.pt/1"] * 2
    assert "w3id.org" not in graph.serialize(format="nt")


@pytest.mark.parametrize(
    ("name", "vocabulary", "cause"),
    [
        ("graph.xlsx", "detente", "Cannot tell a format"),
        ("edges.parquet.gz", "detente", "compressed already"),
        ("edges.csv", "politiquices", "is RDF"),
        ("absent/edges.parquet", "detente", "No such file or directory"),
    ],
)
def test_a_wrong_name_is_explained(store, tmp_path, name, vocabulary, cause):
    with pytest.raises(InputError, match=cause):
        export_graph(store, tmp_path / name, vocabulary=vocabulary)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["graph.ttl", "graph.jsonld.gz", "edges.csv", "edges.gexf"])
def test_a_failed_export_keeps_the_file_that_was_there(store, tmp_path, name):
    (out := tmp_path / name).write_text("precious")
    with pytest.raises(StoreError):
        export_graph(tmp_path / "no-store", out)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # As good as a full disk.
    try:
        with pytest.raises(InputError, match="Cannot write"):
            export_graph(store, out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert out.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [out]
