import csv
import io
import re
import runpy
import shutil
from pathlib import Path

import pytest

import detente
from detente.errors import InputError
from detente.graph.candidates import Lead
from detente.graph.importing import import_file
from detente.pipeline.facts.report import choose_leads
from detente.records import FactCandidate, Person
from detente.settings import DEFAULT_STORE, Settings
from tests.cli.conftest import command
from tests.facts.valdoria import LISTED, UNLISTED, headlines
from tests.graph.conformance import assert_graph_conforms
from tests.kb.records import write_lines
from tests.republic import IVAN, RECORDS, write_news

__all__ = ["command"]

SEARCH = ("facts", "resigned.csv", "--keywords", "resign", "--top", len(UNLISTED))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    news, kb = write_news(folder / "n.jsonl", headlines()), write_lines(folder / "k.jsonl", RECORDS)
    detente.build(news, kb=kb, store=folder / "store", analysis=False)
    return folder / "store"


@pytest.fixture
def store(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("resigned.csv").write_text("\n".join(["name", *LISTED, "Zacarias Ninguém"]))
    return shutil.copytree(built, DEFAULT_STORE)


def names(table):
    return [row["name"] for row in csv.DictReader(io.StringIO(table.lstrip("\ufeff")))]


def test_the_rest_of_a_list_is_shown_once_and_kept_as_candidates(command, store):
    before = detente.to_rdflib(store)
    ran = command(*SEARCH, "--quickstatements", "edits.txt", "--statement", "P793=Q796919")
    assert set(names(ran.out)) == set(UNLISTED)
    assert "12 of the 13" in ran.err
    assert "Not found: Zacarias Ninguém" in ran.err
    assert Path("edits.txt").read_text().startswith(f"{IVAN}\tP793\tQ796919\tS854\t")
    graph = detente.to_rdflib(store)
    assert_graph_conforms(graph)
    assert all(subject.startswith("urn:detente:") for subject in (graph - before).subjects())

    again = command(*SEARCH)
    assert (names(again.out), "Shown before: 4" in again.err) == ([], True)
    assert set(detente.to_rdflib(store)) == set(graph)
    command(*SEARCH, "--all", "--out", "lost.csv")
    assert names(Path("lost.csv").read_text()) == names(ran.out)
    assert names(command("query", "candidates", "--format", "csv").out) == names(ran.out)

    detente.export_graph(store, "dump.ttl")
    import_file(Path("copy"), Path("dump.ttl"), settings=Settings())
    assert set(detente.to_rdflib("copy")) == set(graph)


def test_later_news_gives_a_new_round_and_the_accepted_leave(command, store):
    name = 'Gone" } UNION {'
    search = {"name": name, "keywords": "resign", "top": len(UNLISTED)}
    detente.find_facts(LISTED, **search)
    later = {"title": "=Martin Caldwell has resigned as minister", "date": "2020-01-01"}
    detente.build(write_news(Path("later.jsonl"), [later]), analysis=False)
    report = detente.find_facts([*LISTED, IVAN], **search)
    assert report.to_frame()[["name", "round"]].values.tolist() == [["Martin Caldwell", 2]]
    kept = detente.ask(store, "candidates", list_name=name)
    assert set(kept["name"]) == {*UNLISTED[:-1], "Martin Caldwell"}
    recent = detente.ask(store, "candidate-sentences", since="2020")
    assert list(recent["evidence"]) == [later["title"]]
    assert detente.ask(store, "candidates", list_name="another").empty


def test_a_query_on_the_store_may_be_the_list(command, store):
    Path("gone.rq").write_text("SELECT ?who { ?who a dt:Person }")
    ran = command("facts", "gone.rq", "--keywords", "resign")
    assert ran.status == 0
    assert all(words in ran.err for words in ("only 1 of those", "1 of the 7", "'gone'"))
    assert "Ivan Petrenko" not in names(ran.out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty.csv"], "empty.csv names no one"),
        (["absent.csv"], "absent.csv cannot be read"),
        (["strangers.csv", "--keywords", "bridge"], "No one in strangers.csv is named in"),
        (["resigned.csv", "--keywords", "zeppelin"], "give more keywords"),
        (["SELECT ?who { ?who dt:opposes ?who }", "--name", "x"], "The query gives no one"),
        (["SELECT ?who { ?who a dt:Person }"], "give --name"),
        (["resigned.csv", "--out", "resigned.csv"], "resigned.csv exists"),
        (["resigned.csv", "--statement", "P1=Q1"], "give both"),
        (["resigned.csv", "--statement", "P1", "--quickstatements", "x"], "as in P1196"),
    ],
)
def test_a_mistake_gets_one_sentence_and_changes_nothing(command, store, arguments, cause):
    Path("empty.csv").touch()
    Path("strangers.csv").write_text("Zacarias Ninguém\n")
    snapshots = sorted((store / "snapshots").iterdir())
    ran = command("facts", *arguments)
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err.splitlines()[-1]
    assert sorted((store / "snapshots").iterdir()) == snapshots


def test_a_list_of_everyone_leaves_no_one_to_compare(store):
    with pytest.raises(InputError, match="fewer than two people"):
        detente.find_facts(LISTED + UNLISTED, name="all", keywords="resigned")


def test_someone_shown_before_is_not_new_under_a_fuller_name():
    people = Person("Eva Reis"), Person("Ana Maria Dias", "Q5")
    eva, ana = (FactCandidate(person=each, score=0.5, sentences=1, best=()) for each in people)
    leads = choose_leads([eva, ana], {Person("Ana Dias"): 1}, top=1)
    assert leads == ([Lead(eva, rank=1, round=2)], [Lead(ana, rank=2, round=1)])


def test_the_python_example_in_the_manual_runs(store):
    manual = (Path(__file__).parents[2] / "docs" / "facts.md").read_text()
    Path("example.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    assert set(runpy.run_path("example.py")["frame"]["name"][:4]) == set(UNLISTED)


def test_a_candidate_goes_with_any_article_that_it_quotes(command, store):
    command(*SEARCH)
    quoted = """SELECT ?name ?article {
        ?c a dt:Candidate ; rdfs:label ?name ; prov:wasDerivedFrom ?article }"""
    name, article = detente.select(store, quoted).iloc[0]
    assert command("remove", article).status == 0
    assert set(detente.select(store, quoted)["name"]) == set(UNLISTED) - {name}
    graph = detente.to_rdflib(store)
    assert_graph_conforms(graph)
    sentences = detente.select(store, "SELECT ?text { ?s a dt:CandidateSentence ; dt:text ?text }")
    assert not sentences["text"].str.contains(name).any()
