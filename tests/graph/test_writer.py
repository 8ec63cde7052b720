import dataclasses
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.errors import StoreError
from detente.graph.articles import extraction_quads, run_quads
from detente.graph.writer import GraphWriter
from detente.records import Extraction
from tests.graph.samples import (
    ANA,
    BRUNO,
    CARLA,
    RUN,
    article,
    extraction,
    rows,
    triples,
    write_store,
)

EDGES = "SELECT ?a ?edge ?b { VALUES ?edge { dt:supports dt:opposes } ?a ?edge ?b }"
OTHER_RUN = dataclasses.replace(RUN, id="run2", model="newer")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_stance_has_all_that_is_promised(tmp_path):
    write_store(tmp_path, [extraction(url="https://example.org/a", outlet="example.org")])
    assert rows(
        tmp_path,
        """SELECT ?source ?target ?url ?model {
          ?s a dt:Stance ; dt:source ?source ; dt:target ?target ; dt:polarity dt:Opposition ;
            dt:confidence 0.9 ; dt:sentiment -4.4 ; dt:date "2019-03-09"^^xsd:date ;
            dt:evidence "Ana Lobo critica Bruno Sá"@pt ; dt:passage/schema:isPartOf ?article ;
            dt:article ?article ; prov:wasGeneratedBy [ a prov:Activity ; dt:model ?model ] .
          ?article a schema:NewsArticle ; schema:url ?url ; dt:outlet "example.org" ;
            schema:datePublished "2019-03-09"^^xsd:date .
          ?source dt:opposes ?target }""",
    ) == [(ANA, BRUNO, "https://example.org/a", "made-up")]


def test_a_neutral_passage_keeps_its_language_offsets_and_scores(tmp_path):
    write_store(tmp_path, [extraction(polarity=None)])
    assert rows(
        tmp_path,
        """SELECT (LANG(?text) AS ?lang) ?who ?start ?end ?support {
          ?pair dt:passage/dt:text ?text ; dt:supportScore ?support ;
            dt:second [ dt:refersTo ?who ; dt:startOffset ?start ; dt:endOffset ?end ] }""",
    ) == [("pt", BRUNO, "16", "24", "0.02")]
    assert rows(tmp_path, EDGES) == []


def test_a_capture_date_is_marked_and_is_no_publication_date(tmp_path):
    write_store(tmp_path, [extraction(date_is_capture=True), extraction(CARLA, date=None)])
    marked = rows(tmp_path, "SELECT ?type { [] dt:dateIsCapture true ; dt:date ?d ; a ?type }")
    assert marked == [("Stance",), ("http://schema.org/NewsArticle",)]
    assert rows(tmp_path, "SELECT ?date { [] schema:datePublished ?date }") == []


@pytest.mark.parametrize(
    ("url", "stored", "is_iri"),
    [
        ("http://x.pt/a b|c[1]", "http://x.pt/a%20b%7Cc%5B1%5D", "true"),
        ("http://x.pt/#a#b", "http://x.pt/#a%23b", "true"),
        ("http://x.pt/100%/%C3%A7/ç", "http://x.pt/100%25/%C3%A7/ç", "true"),
        ("http://x.pt:porto/", "http://x.pt:porto/", "false"),
        ("www.x.pt/1", "www.x.pt/1", "false"),
        ("javascript:void(0)", "javascript:void(0)", "false"),
    ],
)
def test_any_url_is_kept(tmp_path, url, stored, is_iri):
    write_store(tmp_path, [extraction(url=url)])
    found = rows(tmp_path, "SELECT ?url (isIRI(?url) AS ?iri) { [] schema:url ?url }")
    assert found == [(stored, is_iri)]


def test_an_article_without_passages_leaves_no_trace(tmp_path):
    before = triples(write_store(tmp_path))
    assert triples(write_store(tmp_path, [Extraction(article=article())])) == before
    write_store(tmp_path, [extraction()])
    assert triples(write_store(tmp_path, [Extraction(article=article())])) == before


def test_a_shortcut_and_a_run_last_as_long_as_one_stance_needs_them(tmp_path):
    first, second = extraction(date="2019-01-01"), extraction(date="2019-01-02")
    write_store(tmp_path, [first, extraction(polarity="support")])
    write_store(tmp_path, [second], run=OTHER_RUN)
    with GraphWriter(tmp_path) as writer:
        writer.remove([second.article.id, "never-added"])
        writer.publish()
        assert rows(tmp_path, EDGES) == [(ANA, "opposes", BRUNO), (ANA, "supports", BRUNO)]
        assert rows(tmp_path, "SELECT ?model { [] dt:model ?model }") == [("made-up",)]
        writer.remove([first.article.id])
        writer.publish()
    assert rows(tmp_path, EDGES) == [(ANA, "supports", BRUNO)]


def test_a_batch_that_fails_changes_nothing(tmp_path):
    before = triples(write_store(tmp_path, [extraction()]))
    with GraphWriter(tmp_path) as writer:
        with pytest.raises(ValueError, match="not linked"):
            writer.replace([Extraction(article=article()), extraction(CARLA, target=None)], RUN)
        writer.publish()
    assert triples(tmp_path) == before


AWKWARD = st.sampled_from(['"', "\\", "\\u0041", "\n", "\r", "} ; DROP ALL #", "\x00", "é", "😀"])
PEOPLE = st.permutations([ANA, BRUNO, CARLA])
POLARITY = st.sampled_from(["support", "opposition", None])


@settings(max_examples=4)
@given(st.lists(st.lists(AWKWARD, min_size=1).map("".join), min_size=2, max_size=3), st.data())
def test_any_history_ends_in_the_graph_of_one_fresh_build(titles, data):
    with tempfile.TemporaryDirectory() as folder:
        last = {}
        for run in (RUN, OTHER_RUN, RUN):
            for title in titles:
                (source, target, _), polarity = data.draw(PEOPLE), data.draw(POLARITY)
                last[title] = extraction(source, polarity, target, title=title)
            write_store(Path(folder, "long"), last.values(), run=run)
        fresh = write_store(Path(folder, "fresh"), last.values())
        assert triples(Path(folder, "long")) == triples(fresh)


BUILD_FOR_EVER = """
import itertools, pathlib, sys
from tests.graph.samples import RUN, GraphWriter, extraction
with GraphWriter(pathlib.Path(sys.argv[1]), create=True) as writer:
    for batch in itertools.count():
        writer.replace([extraction(title=f"{batch} {n}") for n in range(int(sys.argv[2]))], RUN)
        writer.publish()
        print(flush=True)
"""


@pytest.mark.parametrize(("batch", "delay"), [(20, 0.05), (300, 0.1), (300, 0.25)])
def test_a_killed_writer_leaves_whole_batches(tmp_path, batch, delay):
    command = [sys.executable, "-c", BUILD_FOR_EVER, tmp_path, str(batch)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as build:
        build.stdout.readline()
        time.sleep(delay)
        build.kill()
    with GraphWriter(tmp_path) as writer:
        writer.publish()
    ((stances,),) = rows(tmp_path, "SELECT (COUNT(*) AS ?n) { [] a dt:Stance }")
    batches, rest = divmod(int(stances), batch)
    assert (batches > 0, rest) == (True, 0)
    each = len(set(extraction_quads(extraction(), RUN)))
    assert len(triples(tmp_path)) == int(stances) * each + len([*run_quads(RUN), "shortcut"])


def test_a_second_writer_is_refused_and_the_first_goes_on(tmp_path):
    with GraphWriter(tmp_path, create=True) as writer:
        with pytest.raises(StoreError, match="locked by another build"):
            GraphWriter(tmp_path, create=True)
        writer.replace([extraction()], RUN)
        writer.publish()
    GraphWriter(tmp_path).close()
    assert rows(tmp_path, EDGES) == [(ANA, "opposes", BRUNO)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("thesis.txt", "mine", "holds other files"),
        ("detente-format", "2\n", "has format 2"),
        ("detente-format", "?", "cannot be read"),
    ],
)
def test_a_folder_that_is_not_our_store_is_left_untouched(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=cause):
        GraphWriter(tmp_path, create=True)
    assert contents(tmp_path) == before


def test_a_store_is_made_only_on_request(tmp_path):
    with pytest.raises(StoreError, match="There is no store"):
        GraphWriter(tmp_path / "typo")
    assert contents(tmp_path) == {}


def test_a_file_is_no_place_for_a_store(tmp_path):
    (file := tmp_path / "news.csv").write_text("title")
    with pytest.raises(StoreError, match=re.escape(str(file))):
        GraphWriter(file, create=True)
    assert file.read_text() == "title"
