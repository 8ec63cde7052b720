"""`remove` must leave the graph that a build without the removed news would give."""

import csv
from pathlib import Path

import pytest

import detente
from detente.errors import InputError
from detente.graph.importing import import_file
from detente.graph.writer import GraphWriter
from detente.pipeline.removing import stored_sources
from detente.pipeline.updating import REMOVED_CORRECTIONS
from tests.graph.samples import rows, triples
from tests.listening import Listener
from tests.republic import write_news

KEPT = {"title": "Whitlock praises Petrenko for his courage", "outlet": "Post"}
GOING = {
    "title": "Norland condemns Sudavia over the attack",
    "outlet": "Wire",
    "url": "https://wire.example/a b",
}
COPY = GOING | {"title": f"UPDATE 1-{GOING['title']}", "date": "2019-03-10", "url": None}
EVIDENCE = "SELECT ?sentence { ?s dt:evidence ?sentence }"


def remove(store, *names, **choices):
    return detente.remove(names, store=store, analysis=False, options=detente.Options(**choices))


def call_wrong(store, sheet):
    detente.write_review(sheet, store=store)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        lines = [row | {"verdict": "wrong"} for row in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)
    assert detente.read_review(sheet, store=store, author="Ana").applied


@pytest.mark.parametrize("name", ["going.jsonl", "Wire", GOING["url"], "iri"])
def test_a_source_an_outlet_or_an_article_goes_with_all_it_gave(build, store, tmp_path, name):
    build([KEPT], store="without")
    build([KEPT])
    build([GOING, COPY], name="going")
    ((found,),) = rows(store, "SELECT ?a { ?a dt:outlet 'Wire' }")
    name = f"urn:detente:article:{found.rpartition(':')[2]}" if name == "iri" else name
    assert remove(store, name) == (2, 1)
    detente.relink(store, analysis=False)
    assert triples(store) == triples(tmp_path / "without")
    assert stored_sources(store) == {str(tmp_path / "news.jsonl"): 1}


def test_a_copy_from_another_source_takes_its_place(build, store, tmp_path):
    build([GOING], name="going")
    build([COPY])
    remove(store, tmp_path / "going.jsonl")
    assert rows(store, EVIDENCE) == [(COPY["title"],)]


def test_a_copy_inherits_the_verdict_on_what_it_replaces(build, store, tmp_path):
    build([GOING], name="going")
    build([COPY])
    call_wrong(store, tmp_path / "sheet.csv")
    remove(store, tmp_path / "going.jsonl")
    assert rows(store, "SELECT ?text { ?p a dt:Passage ; dt:text ?text }") == [(COPY["title"],)]
    assert rows(store, EVIDENCE) == []


def test_corrections_leave_the_graph_and_can_be_restored(build, store, tmp_path):
    build([GOING])
    call_wrong(store, tmp_path / "sheet.csv")
    corrected, listener = triples(store), Listener()
    remove(store, "Wire", monitor=listener)
    assert not any("condemns" in str(triple) for triple in triples(store))
    assert REMOVED_CORRECTIONS in listener.heard[0]
    import_file(store, store / REMOVED_CORRECTIONS, settings=detente.Settings())
    build([GOING])
    assert triples(store) == corrected


def test_files_of_one_name_in_two_folders_are_two_sources(store, tmp_path, kb_file, monkeypatch):
    for folder, row in (("a", KEPT), ("b", GOING)):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        news = write_news(Path("news.jsonl"), [row])
        detente.build(news, kb=kb_file, store=store, analysis=False)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="give its whole path"):
        remove(store, "news.jsonl")
    remove(store, "b")
    assert rows(store, EVIDENCE) == [(KEPT["title"],)]


def test_an_imported_article_can_be_removed(build, store, tmp_path):
    build([KEPT, GOING], store="theirs")
    detente.export_graph(tmp_path / "theirs", tmp_path / "dump.nt")
    import_file(store, tmp_path / "dump.nt", settings=detente.Settings())
    remove(store, GOING["url"])
    assert rows(store, EVIDENCE) == [(KEPT["title"],)]
    remove(store, "Post")
    assert rows(store, EVIDENCE) == []


@pytest.mark.parametrize("unknown", ["nothing.csv", "", "https://wire.example", "news"])
def test_one_unknown_name_removes_nothing(build, store, unknown):
    build([KEPT, GOING])
    before = triples(store)
    with pytest.raises(InputError, match=r"source, (an )?outlet"):
        remove(store, "Wire", unknown)
    assert triples(store) == before


def test_a_stopped_removal_is_finished_by_the_same_command(build, store, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    build([KEPT, GOING])
    build(["Sudavia condemns Norland over the attack"], name="more")
    with monkeypatch.context() as patched:
        patched.setattr(GraphWriter, "remove", stop)
        with pytest.raises(KeyboardInterrupt):
            remove(store, "news.jsonl")
    assert remove(store, "news.jsonl", "more.jsonl").stances == 3


def test_a_name_of_both_a_source_and_an_outlet_is_asked_about(
    store, tmp_path, kb_file, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("Wire").mkdir()
    news = [write_news(Path("Wire/a.jsonl"), [KEPT]), write_news(Path("b.jsonl"), [GOING])]
    detente.build(news, kb=kb_file, store=store, analysis=False)
    with pytest.raises(InputError, match="outlet:Wire"):
        remove(store, "Wire")
    remove(store, "outlet:Wire")
    assert rows(store, EVIDENCE) == [(KEPT["title"],)]


def test_the_models_are_refitted_without_it(store, tmp_path, kb_file):
    detente.build(write_news(tmp_path / "news.jsonl", [KEPT, GOING]), kb=kb_file, store=store)
    detente.remove("Wire", store=store)
    assert rows(store, "SELECT ?n { ?a a dt:Analysis ; dt:count ?n }") == [("1",)]
