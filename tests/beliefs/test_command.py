import json
import re
import runpy
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rdflib import PROV

import detente
from detente.graph.importing import import_file
from detente.pipeline.removing import stored_sources
from tests.beliefs.finding import ERE, SETTINGS, THREAD
from tests.graph.conformance import assert_graph_conforms
from tests.republic import HELEN, IVAN, write_news

MANUAL = (Path(__file__).parents[2] / "docs" / "beliefs.md").read_text()
NEWS = [
    {"title": "Aides say Helen Whitlock will back Ivan Petrenko", "url": "https://post.example/1"},
    {"title": "Helen Whitlock denies that Ivan Petrenko lied", "date": "2020-01-01"},
]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    return write_news(tmp_path_factory.mktemp("news") / "news.jsonl", NEWS)


@pytest.fixture(scope="module")
def store(tmp_path_factory, news, kb_file):
    folder = tmp_path_factory.mktemp("beliefs") / "store"
    detente.add_beliefs([news, THREAD], kb=kb_file, store=folder)
    return folder


def test_a_line_is_printed_for_each_state(command, news, kb_file):
    ran = command("beliefs", news, "--kb", kb_file)
    lines = [json.loads(line) for line in ran.out.splitlines()]
    backing = [line for line in lines if line["target"]["trigger"] == "back"]
    assert [(line["source"]["text"], line["value"]) for line in backing] == [
        ("post.example", "ROB"),
        ("Aides", "CB"),
    ]
    assert backing[0]["target"]["text"] == "Helen Whitlock will back Ivan Petrenko"
    assert backing[0]["provenance"]["url"] == NEWS[0]["url"]
    assert f"Private states: {len(lines)} " in ran.err


def test_best_xml_points_into_the_thread(command):
    assert command("beliefs", THREAD.parent, "--best", "out")[:2] == (0, "")
    root, raw = ElementTree.parse("out/dam.best.xml").getroot(), THREAD.read_text()
    bribe = root.find("belief_annotations/events/event[@ere_id='em-1']")
    assert [(b.get("type"), b.find("source").get("ere_id")) for b in bribe.iter("belief")] == [
        ("rob", "m-1"),
        ("cb", "m-2"),
    ]
    assert root.find("sentiment_annotations/entities/entity//sentiment").get("polarity") == "neg"
    for element in (*root.iter("trigger"), *root.iter("source")):
        assert raw[int(element.get("offset")) :][: int(element.get("length"))] == element.text


def test_a_threads_id_is_never_a_path_and_two_threads_never_share_a_file(command):
    for name in "ab":
        post = f'<post author="&lt;{name}&gt;">The mayor resigned.</post>'
        Path(f"{name}.xml").write_text(f'<doc id="../up">{post}</doc>')
    command("beliefs", "a.xml", "b.xml", "--best", "out", "--method", "rules")
    written = [ElementTree.parse(path) for path in Path().rglob("out/*.best.xml")]
    assert sorted(tree.findtext(".//source") for tree in written) == ["<a>", "<b>"]


def test_one_bad_file_does_not_keep_out_its_folder(command):
    shutil.copytree(THREAD.parent, "forum")
    Path("forum/cut.xml").write_text("<post>cut sho")
    ran = command("beliefs", "forum")
    assert (ran.status, len(ran.out.splitlines())) == (0, 6)
    assert "Skipped forum/cut.xml, line 1: the XML is malformed" in ran.err


def test_the_graph_conforms_and_adding_twice_changes_nothing(store, news, tmp_path):
    before = detente.to_rdflib(store)
    assert_graph_conforms(before)
    detente.add_beliefs([THREAD, news], store=store)
    assert set(detente.to_rdflib(store)) == set(before)


def test_a_new_reading_replaces_the_old(tmp_path):
    detente.add_beliefs(THREAD, store=tmp_path, method="rules")
    counts = detente.add_beliefs([THREAD, ERE], store=tmp_path)
    graph = detente.to_rdflib(tmp_path)
    assert len(list(graph.subjects(PROV.wasDerivedFrom))) == counts.total() == 6
    assert len(set(graph.objects(None, PROV.wasGeneratedBy))) == 1


def test_relinking_keeps_the_states_and_reads_no_thread_as_news(store, tmp_path):
    copy = shutil.copytree(store, tmp_path / "copy")
    assert detente.relink(copy, analysis=False).articles == len(NEWS)
    before, after = (set(detente.to_rdflib(s).subjects(PROV.wasDerivedFrom)) for s in (store, copy))
    assert before == after != set()


def test_states_go_when_their_news_and_threads_are_removed(store, tmp_path):
    copy = shutil.copytree(store, tmp_path / "copy")
    sources = stored_sources(copy)
    detente.remove(list(sources), store=copy)
    assert len(sources) == 2
    assert not set(detente.to_rdflib(copy).subjects(PROV.wasGeneratedBy))


def test_a_dump_carries_its_states_to_another_store(store, tmp_path):
    detente.export_graph(store, tmp_path / "dump.ttl")
    import_file(tmp_path / "copy", tmp_path / "dump.ttl", settings=SETTINGS)
    assert set(detente.to_rdflib(tmp_path / "copy")) == set(detente.to_rdflib(store))


def test_the_named_queries_say_who_holds_what_and_on_whose_word(store):
    def ask(name, *columns, **options):
        return detente.ask(store, name, **options)[list(columns)].values.tolist()

    held = ask("beliefs", "trigger", "negated", "via", source=HELEN, since=2020)
    assert held == [["lied", True, "author"]]
    felt = ask("feelings", "holder", "value", "via", source=HELEN, target=IVAN, until=2019)
    assert felt == [["Helen Whitlock", "positive", "post.example › Aides"]]
    voices = ask("voices", "name", "committed", "reported", target=IVAN)
    assert ["Aides", 1, 0] in voices
    assert ["otter", 1, 1] in voices


@pytest.mark.parametrize(
    ("content", "options", "complaint"),
    [
        ("<post>cut sho", [], "t.xml, line 1: the XML is malformed"),
        (
            "<post>Der Minister ist gestern zurückgetreten und nicht mehr im Amt.</post>",
            [],
            "--lang",
        ),
        ("<post>He left.</post>", ["--weights", "nowhere"], "name a folder that training wrote"),
        ("<post>He left.</post>", ["--best", "out"], "give one of them"),
    ],
)
def test_a_mistake_gets_one_sentence_and_leaves_no_store(command, content, options, complaint):
    Path("t.xml").write_text(content)
    ran = command("beliefs", "t.xml", "--store", "store", *options)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert complaint in ran.err
    assert not Path("store").exists()


def test_the_python_example_in_the_manual_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(THREAD, "thread.xml")
    Path("example.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    runpy.run_path("example.py")
    assert "José CB Ivan Petrenko bribed the engineers & the mayor" in capsys.readouterr().out
