"""The rules that make a store trustworthy, on whole builds with the real models."""

import json
import shutil

import pytest

import detente
from detente.errors import InputError, StoreError
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.models.adapter import Adapter
from detente.pipeline import passes
from detente.pipeline.demo import DEMO_OUTLET
from detente.pipeline.knowledge import add_knowledge
from detente.pipeline.summary import Monitor
from detente.pipeline.workers import crew
from tests.graph.samples import rows, triples
from tests.kb.records import person
from tests.listening import Listener
from tests.republic import ELDER, HELEN, IVAN, NORLAND, RUI, SUDAVIA, YOUNGER

EDGES = "SELECT ?a ?how ?b { ?s dt:source ?a ; dt:polarity ?how ; dt:target ?b }"
NEWS = [
    "Norland condemns Sudavia over the attack",
    "Whitlock praises Petrenko for his courage",
    "Whitlock to meet Petrenko on Monday",
    "Rain is expected on Monday",
    "Olga Stavrin condemns Petrenko over the attack",
    {"title": "Sequeira acusa Barreto Lemos de mentir", "lang": "pt", "date": "2006-05-01"},
]
ABOUT_THE_ELDER = [
    {"title": f"Jorge Sequeira visita a escola número {n}", "lang": "pt", "date": "2006-05-02"}
    for n in range(20)
]


def test_a_build_stores_stances_and_neutral_passages(build, store):
    summary = build(NEWS)
    assert {(NORLAND, "Opposition", SUDAVIA), (HELEN, "Support", IVAN)} <= set(rows(store, EDGES))
    assert len(rows(store, "SELECT ?p { ?p a dt:Passage }")) == summary.pairs == 4
    assert (summary.rows, summary.stances) == (6, len(rows(store, EDGES)))


def test_extract_equals_a_build_into_an_empty_store(build, store, tmp_path, kb_file):
    build(NEWS + ABOUT_THE_ELDER)
    extracted = [
        (s.source.id, s.polarity.capitalize(), s.target.id)
        for found in detente.extract(tmp_path / "news.jsonl", kb=kb_file)
        for passage in found.passages
        for s in passage.stances
    ]
    assert sorted(extracted, key=str) == rows(store, EDGES)
    assert len(extracted) == 3


def test_adding_a_file_again_changes_nothing_and_redoes_nothing(build, store):
    build(NEWS)
    before = triples(store)
    again = build(NEWS)
    assert triples(store) == before
    assert (again.articles, again.duplicates) == (0, len(NEWS))


def test_the_graph_does_not_depend_on_the_order_of_rows(build, store, tmp_path):
    build(NEWS + ABOUT_THE_ELDER)
    build((NEWS + ABOUT_THE_ELDER)[::-1], store="reversed")
    assert triples(store) == triples(tmp_path / "reversed")


def test_the_graph_does_not_depend_on_workers_or_chunks(build, store, tmp_path, monkeypatch):
    news = NEWS[:5]
    build(news, workers=1)
    monkeypatch.setattr(passes, "_SURVEYED_PER_CHUNK", range(2, 2))
    monkeypatch.setattr(passes, "_EXTRACTED_PER_CHUNK", range(1, 1))
    monkeypatch.setattr(crew, "CHARACTERS_PER_WORKER", 1)
    build(news, store="parallel", workers=2)
    assert triples(store) == triples(tmp_path / "parallel")


def test_links_stay_until_relink_gives_the_graph_of_a_fresh_build(build, store, tmp_path):
    build(NEWS)
    assert build(ABOUT_THE_ELDER, name="more").articles == len(ABOUT_THE_ELDER)
    assert (YOUNGER, "Opposition", RUI) in rows(store, EDGES)
    detente.relink(store, analysis=False)
    assert (ELDER, "Opposition", RUI) in rows(store, EDGES)
    build(NEWS + ABOUT_THE_ELDER, store="fresh")
    assert triples(store) == triples(tmp_path / "fresh")


def test_a_row_that_gave_no_edge_gives_one_once_its_actor_is_known(build, store):
    build(NEWS)
    add_knowledge(store, KnowledgeBase.from_records([person("Q800999", "Olga Stavrin")]))
    detente.relink(store, analysis=False)
    assert ("Q800999", "Opposition", IVAN) in rows(store, EDGES)


def test_the_store_keeps_its_knowledge_base_and_aliases(build, store, tmp_path):
    aliases = tmp_path / "names.csv"
    aliases.write_text(f"name,id\nIron Helen,{HELEN}\n")
    build(NEWS[:1], aliases=aliases)
    build(["Iron Helen condemns Sudavia over the attack"], name="more", kb=())
    assert (HELEN, "Opposition", SUDAVIA) in rows(store, EDGES)


def test_the_store_keeps_its_model(build, store, tmp_path):
    own = shutil.copytree(Adapter.from_disk().folder, tmp_path / "own")
    build(NEWS[:1], model=own)
    shutil.rmtree(own)
    with pytest.raises(InputError, match="own holds no adapter"):
        detente.relink(store)


def test_a_new_knowledge_base_for_old_news_points_to_relink(build):
    listener = Listener()
    build(NEWS[:1], kb=(), monitor=listener)
    assert not listener.heard
    build(NEWS[:1], monitor=listener)
    assert "detente relink" in listener.heard[0]


def test_real_news_takes_the_place_of_the_demos(build, store):
    build([{"title": NEWS[1], "outlet": DEMO_OUTLET}], name="demo")
    assert rows(store, EDGES) == [(HELEN, "Support", IVAN)]
    build(NEWS[:1])
    assert rows(store, EDGES) == [(NORLAND, "Opposition", SUDAVIA)]


def test_an_earlier_capture_displaces_the_stored_one(build, store):
    def capture(stamp):
        url = f"https://web.archive.org/web/{stamp}000000/http://example.org/a"
        return [{"title": NEWS[0], "date": None, "url": url}]

    build(capture("20190612"))
    build(capture("20190401"), name="earlier")
    assert rows(store, "SELECT ?date { ?s a dt:Stance ; dt:date ?date }") == [("2019-04-01",)]


def test_a_stopped_build_is_finished_by_the_same_command(build, store, tmp_path):
    class Impatient(Monitor):
        def advance(self, step, done, total=None):
            if step == "Finding stances":
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(NEWS, monitor=Impatient())
    build(NEWS)
    build(NEWS, store="unbroken")
    assert triples(store) == triples(tmp_path / "unbroken")


def test_a_bad_row_is_reported_and_the_rest_goes_in(build, store):
    listener = Listener()
    odd = [{"title": "", "date": None}, {"title": "Norland verurteilt Sudavia", "lang": "de"}]
    summary = build(NEWS[:1] + odd, monitor=listener)
    (warning,) = listener.heard
    assert "news.jsonl, line 2" in warning
    assert (summary.bad_rows, summary.other_languages, summary.stances) == (1, {"de": 1}, 1)


def test_the_summary_names_who_went_unlinked(build):
    assert build(["Pedro Whitlock condemns Sudavia"]).unlinked == {"Pedro Whitlock": 1}


def test_a_missing_file_or_unreadable_knowledge_base_makes_no_store(build, store, tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        detente.build(tmp_path / "none.csv", store=store)
    (tmp_path / "kb.json").write_text(json.dumps({"not": "an entity"})[:-3])
    with pytest.raises(InputError, match=r"kb\.json"):
        build(NEWS, kb=tmp_path / "kb.json")
    assert not store.exists()


def test_a_store_in_use_is_refused_and_unharmed(build, store):
    build(NEWS[:1])
    before = triples(store)
    with GraphWriter(store), pytest.raises(StoreError, match=str(store)):
        build(NEWS)
    assert triples(store) == before


def test_the_list_of_what_to_leave_out_is_kept_and_can_be_changed(build, store, tmp_path):
    sport = {"title": NEWS[0], "url": "https://example.org/sport/1"}
    assert build([sport, NEWS[1]]).left_out == 1
    assert rows(store, EDGES) == [(HELEN, "Support", IVAN)]
    (store / "leave-out.csv").write_text(own := "where,words,why\ntitle,Courage,a film\n")
    detente.relink(store, analysis=False)
    assert (store / "leave-out.csv").read_text() == own
    assert rows(store, EDGES) == [(NORLAND, "Opposition", SUDAVIA)]
