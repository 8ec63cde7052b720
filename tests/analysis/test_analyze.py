"""All models on a store, from passages to answers."""

import random

import pytest
import typer
from typer.testing import CliRunner

from detente.cli.analyze import analyze as command
from detente.errors import StoreError
from detente.graph.importing import import_file
from detente.graph.snapshots import latest_snapshot
from detente.graph.writer import GraphWriter
from detente.pipeline.analysis import analyze, analyze_graph
from detente.pipeline.knowledge import add_knowledge
from detente.pipeline.summary import Monitor
from detente.settings import Settings
from tests.analysis.world import ESTMARK, KB, NORLAND, REX, SUDIA, story
from tests.graph.conformance import assert_conforms
from tests.graph.samples import entity, knowledge_base, rows, triples, write_store

SIDES = ["Nora", "Emma", "League"], ["Sudia", "Rex", "Nina"]
FEW = [story("Nora condemns Sam")]


def quarrel(count):
    """Headlines of 2016 in which each side praises its own and condemns the other."""
    rng = random.Random(0)
    for number in range(count):
        source, target = rng.sample(SIDES[0] + SIDES[1], 2)
        verb = "praises" if (source in SIDES[0]) == (target in SIDES[0]) else "condemns"
        date = f"2016-{rng.randint(1, 10):02}-15"
        yield story(f"{source} {verb} {target}", date, title=f"No. {number}", outlet="Post")


def make_store(directory, news):
    add_knowledge(directory, KB)
    return write_store(directory, news, kb=KB)


class Listener(Monitor):
    def __init__(self):
        self.heard = []

    def report(self, message):
        self.heard.append(message)


def after_a_build(store, kb=KB):
    listener = Listener()
    with GraphWriter(store) as graph:
        analyze_graph(graph, kb, settings=Settings(), monitor=listener)
    return listener.heard


def test_results_come_out_the_same_and_go_when_their_news_does(tmp_path):
    news = list(quarrel(130))
    store = make_store(tmp_path / "store", news)
    assert "Camps: 2 found, from 2016 to 2016." in after_a_build(store)
    assert rows(store, f"SELECT ?who {{ ?camp dt:member wd:{SUDIA}, wd:{REX}, ?who }}")[0] == (
        SUDIA,
    )
    friends = f"?period a dt:PairPeriod ; dt:actor wd:{NORLAND}, wd:{ESTMARK} ; dt:sentiment ?s"
    assert rows(store, f"SELECT (MIN(?s) > 2 AS ?warm) {{ {friends} }}") == [("true",)]

    first = triples(store)
    analyze(store)
    assert triples(store) == first

    with GraphWriter(store) as graph:
        graph.remove(found.article.id for found in news[3:])
    fresh = make_store(tmp_path / "fresh", news[:3])
    assert after_a_build(store) == after_a_build(fresh)
    assert triples(store) == triples(fresh)


@pytest.mark.parametrize("news", [[], FEW])
def test_with_too_little_each_model_says_so_and_writes_nothing(tmp_path, news):
    heard = after_a_build(store := make_store(tmp_path, news))
    assert len(heard) == 7
    assert all("too little data" in message for message in heard)
    assert rows(store, "SELECT ?node { ?node dt:start|dt:weight|dt:actor [] }") == []
    assert len(rows(store, "SELECT ?why { [] dt:reason ?why }")) == 2 * len(news)
    assert_conforms(store)


def test_a_build_refits_only_if_something_changed_but_analyze_always_does(tmp_path):
    store = make_store(tmp_path, FEW)
    assert after_a_build(store)
    snapshot = latest_snapshot(store)
    assert not after_a_build(store)
    analyze(store)
    assert latest_snapshot(store) != snapshot

    assert after_a_build(write_store(store, [story("Emma meets Sam")], kb=KB))
    assert after_a_build(store, KB.updated(knowledge_base(entity("Q999", "Newcomer"))))
    assert len(rows(store, "SELECT ?fit { ?fit a dt:Analysis }")) == 1


def test_imported_stances_are_passed_over(tmp_path):
    labelled = tmp_path / "labelled.jsonl"
    labelled.write_text(
        '{"title": "A critica B", "label": "ent1_opposes_ent2", "ent1": "A", "ent2": "B", '
        '"ent1_id": "Q1", "ent2_id": "Q2", "date": "2011-02-03", "url": "https://news.example/1"}'
    )
    assert import_file(tmp_path / "store", labelled, settings=Settings()).added == 1
    before = triples(tmp_path / "store")
    analyze(tmp_path / "store")
    (added,) = {quad.subject.value for quad in triples(tmp_path / "store") ^ before}
    assert added.startswith("urn:detente:analysis:")


def test_the_command_reports_on_standard_error_and_needs_a_store(tmp_path):
    app = typer.Typer()
    app.command()(command)
    result = CliRunner().invoke(app, ["--store", str(make_store(tmp_path / "store", FEW))])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Camps: too little data. They need 30 stances in one year" in result.stderr
    missing = CliRunner().invoke(app, ["--store", str(tmp_path / "absent")])
    assert isinstance(missing.exception, StoreError)
