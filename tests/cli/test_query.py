import csv
import inspect
import io
import json
import subprocess
import sys

import pytest
import rdflib
import typer
from typer.testing import CliRunner

from detente.cli.query import query
from detente.errors import DetenteError
from detente.queries.library import named_queries
from tests.graph.samples import CARLA, extraction, write_store

EDGES = "SELECT ?who ?how { ?s dt:source ?who ; dt:polarity ?how } ORDER BY ?who"
EVIDENCE = "SELECT ?evidence { ?s dt:polarity dt:Support ; dt:evidence ?evidence }"
HOSTILE = "=1+1\x1b]0;title\x07\x9b2J\u202e\nCarla Paz apoia"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    news = [extraction(url="https://news.example/1"), extraction(CARLA, "support", title=HOSTILE)]
    return write_store(tmp_path_factory.mktemp("store"), news)


@pytest.fixture
def run(store):
    app = typer.Typer()
    app.command()(query)

    def invoke(*arguments, **options):
        arguments = [*map(str, arguments), "--store", str(store)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False, color=True, **options)

    return invoke


def test_a_table_shows_labels_beside_qids(run):
    assert run(EDGES).stdout.splitlines() == [
        "who                  how",
        "-------------------  -------------",
        "Ana Lobo (Q900001)   dt:Opposition",
        "Carla Paz (Q900003)  dt:Support",
    ]


@pytest.mark.parametrize("sparql", [EVIDENCE, "CONSTRUCT WHERE { ?s dt:evidence ?e }"])
def test_no_terminal_escape_comes_out_of_the_data(run, sparql):
    printed = run(sparql).stdout
    assert "Carla Paz apoia" in printed
    assert all(line.isprintable() for line in printed.split("\n"))


def test_csv_holds_no_formula(run):
    rows = list(csv.reader(io.StringIO(run(EVIDENCE, "--format", "csv").stdout)))
    assert rows == [["evidence"], ["'" + HOSTILE]]


def test_json_is_exact(run):
    [row] = json.loads(run(EVIDENCE, "--format", "json").stdout)["results"]["bindings"]
    assert row["evidence"] == {"type": "literal", "value": HOSTILE, "xml:lang": "pt"}


def test_triples_come_as_turtle(run):
    printed = run("CONSTRUCT WHERE { ?s dt:evidence ?e }", "--format", "ttl").stdout
    assert rdflib.Literal(HOSTILE, "pt") in set(rdflib.Graph().parse(data=printed).objects())


def test_a_query_is_read_from_a_file_or_a_pipe(run, tmp_path):
    sparql = "ASK {\r\n ?who dt:name 'Bruno Sá' }"
    (tmp_path / "my query.rq").write_text(sparql, "utf-8-sig")
    assert run(tmp_path / "my query.rq").stdout.split()[-1] == "true"
    assert run("-", input=sparql).stdout.split()[-1] == "true"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.rq"], "absent.rq cannot be read"),
        ([EDGES, "--format", "ttl"], "give no triples"),
        (["DESCRIBE wd:Q900001", "--format", "csv"], "give triples"),
        (["DROP ALL"], "read-only"),
        ([EDGES, "--since", "2019"], "only for named queries"),
        (["news", "--actor", "Ana", "--format", "ttl"], "not triples"),
    ],
)
def test_a_mistake_names_its_cause(run, arguments, message):
    with pytest.raises(DetenteError, match=message):
        run(*arguments)


def test_nothing_heavy_is_imported(store):
    script = (
        "import sys, pathlib, detente.graph.worker, detente.cli.query as cli;"
        f"cli.query('ASK {{}}', store=pathlib.Path({str(store)!r})); print(*sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    heavy = {"pandas", "numpy", "rdflib", "spacy", "duckdb", "httpx", "starlette", "detente.kb"}
    assert not heavy & set(printed.stdout.decode().split())


def test_with_no_argument_the_named_queries_are_listed(run):
    listed = run().stdout
    assert listed.index("timeline: ") < listed.index("From the results") < listed.index("camps: ")


def test_a_named_query_prints_labels_evidence_and_link(run):
    result = run("opponents", "--target", "bruno sa", "--since", "2019", "--with", "P102")
    assert result.stdout.splitlines()[2:] == [
        "Ana Lobo (Q900001)  1        2019-03-09  exact    asserted            Partido do Vale",
        "    Ana Lobo critica Bruno Sá",
        "    https://news.example/1",
    ]
    assert "--target is Bruno Sá (Q900002)." in result.stderr


def test_a_table_does_not_repeat_the_one_party_asked_for(run):
    question = ["party-members", "--source-party", "Vale", "--target", "Bruno"]
    assert run(*question).stdout.split()[:2] == ["source", "source_membership"]
    assert "Partido do Vale" in run(*question, "--format", "csv").stdout


def test_a_limit_says_how_many_rows_there_are(run):
    result = run("news", "--target", "Bruno", "--limit", 1, "--format", "csv")
    assert len(list(csv.DictReader(io.StringIO(result.stdout)))) == 1
    assert "the first 1 of 2 rows" in result.stderr


def test_a_named_query_as_csv_and_json(run):
    question = ["supporters", "--target", "Q900002", "--format"]
    [row] = csv.DictReader(io.StringIO(run(*question, "csv").stdout))
    assert (row["source_label"], row["evidence"]) == ("Carla Paz", "'" + HOSTILE)
    printed = io.StringIO(run(*question, "json").stdout)
    [row] = rdflib.query.Result.parse(printed, format="json")
    assert (row.stances.value, row.evidence) == (1, rdflib.Literal(HOSTILE, "pt"))


def test_the_printed_sparql_can_be_run(run):
    sparql = run("opponents", "--target", "Bruno", "--sparql").stdout
    assert "Ana Lobo critica Bruno Sá" in run("-", input=sparql).stdout


def test_every_option_of_the_library_is_offered():
    wanted = {option for each in named_queries() for option in each.options}
    assert wanted <= inspect.signature(query).parameters.keys()
