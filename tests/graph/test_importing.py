import bz2
import datetime
import gzip
import json
import socket
from collections import Counter

import pytest
import typer
from pyoxigraph import RdfFormat, Store
from typer.testing import CliRunner
from xopen import xopen

from detente.cli.dumps import export, import_
from detente.errors import InputError
from detente.graph.exporting import export_graph
from detente.graph.importing import import_file
from detente.graph.terms import select
from detente.graph.vocabulary import PREFIXES
from detente.graph.writer import GraphWriter
from detente.records import Extraction
from detente.settings import Settings
from tests.graph.conformance import assert_conforms
from tests.graph.samples import (
    ANA,
    BRUNO,
    CARLA,
    article,
    entity,
    extraction,
    knowledge_base,
    rows,
    triples,
    write_store,
)

TITLE = "Ana Lobo critica Bruno Sá"
STANCES = "SELECT ?a ?way ?b { [] dt:source ?a ; dt:polarity ?way ; dt:target ?b }"
HEADER = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())
RELATION = f"""{HEADER}
<http://x.pt/1> dc:title "Sá ouve &quot;não&quot; de Lobo"@pt ; dc:date "2019-03-09"^^xsd:date .
[] politiquices:type "ent2_opposes_ent1" ; politiquices:score "0.75"^^xsd:float ;
  politiquices:url <http://x.pt/1> ; politiquices:ent1 wd:{BRUNO} ; politiquices:ent1_str "Sá" ;
  politiquices:ent2 wd:{ANA} ; politiquices:ent2_str "Lobo" .
"""
STANCE = f"""{HEADER}
<urn:detente:stance:1> a dt:Stance ; dt:source wd:Q1 ; dt:target wd:Q2 ; dt:polarity dt:Support ;
  dt:confidence 0.9 ; dt:article <urn:detente:article:1> .
"""


def load(store, path):
    return import_file(store, path, settings=Settings(), today=datetime.date(2026, 1, 1))


def line(label="ent1_opposes_ent2", **changes):
    ids = {"ent1_id": PREFIXES["wd"] + ANA, "ent2_id": PREFIXES["wd"] + BRUNO}
    fields = {"title": TITLE, "date": "2019-03-09 10:00:00", "ent1": "Ana Lobo", "ent2": "Bruno Sá"}
    return json.dumps(fields | ids | {"label": label} | changes)


def nested(opening, closing, depth):
    return f"<urn:a> <urn:b> {opening * depth} 1 {closing * depth} .".encode()


def save(path, *lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["dump.ttl", "dump.nt.gz", "dump.jsonld"])
def test_our_own_dump_gives_the_same_graph(tmp_path, name):
    first = write_store(tmp_path / "first", [extraction(), extraction(CARLA, None)])
    load(first, save(tmp_path / "theirs.ttl", RELATION))
    export_graph(first, tmp_path / name)
    report = load(tmp_path / "second", tmp_path / name)
    assert triples(tmp_path / "second") == triples(first)
    assert (report.added, report.left_out, report.warnings) == (2, {}, [])


def test_an_old_dump_does_not_mix_with_what_the_store_knows(tmp_path):
    export_graph(write_store(tmp_path / "old", [extraction()]), tmp_path / "old.nt")
    newer = write_store(tmp_path / "new", [extraction(CARLA, title=TITLE)])
    write_store(newer, kb=knowledge_base(entity(ANA, "Ana Reis")))
    assert load(newer, tmp_path / "old.nt").added == 0
    assert rows(newer, STANCES) == [(CARLA, "Opposition", BRUNO)]
    assert rows(newer, f"SELECT ?name {{ wd:{ANA} dt:name ?name }}") == [("Ana Reis",)]
    assert_conforms(newer)


def test_a_relation_becomes_a_stance_that_says_where_it_came_from(tmp_path):
    load(store := tmp_path / "store", save(tmp_path / "theirs.ttl", RELATION))
    assert rows(
        store,
        """SELECT ?name ?b ?evidence ?file { [] dt:source ?a ; dt:target ?b ; dt:confidence 0.75 ;
          dt:evidence ?evidence ; prov:wasGeneratedBy [ a dt:Import ; dt:fileName ?file ] .
          ?a dt:opposes ?b ; a dt:Person ; dt:name ?name }""",
    ) == [("Lobo", BRUNO, 'Sá ouve "não" de Lobo', "theirs.ttl")]
    assert_conforms(store)


def test_importing_twice_changes_nothing_even_under_another_name(tmp_path):
    store = tmp_path / "store"
    assert load(store, save(tmp_path / "a.ttl", RELATION)).added == 1
    before = triples(store)
    for name in ("a.ttl", "b.ttl"):
        report = load(store, save(tmp_path / name, RELATION))
        assert (report.stances, report.added) == (1, 0)
    assert triples(store) == before


def test_imported_stances_outlive_builds_and_knowledge_bases(tmp_path):
    load(store := tmp_path / "store", save(tmp_path / "rows.jsonl", line()))
    only_ana = knowledge_base(entity(ANA, "Ana Reis"))
    write_store(store, [extraction(polarity="support", title=TITLE)], kb=only_ana)
    write_store(store, [Extraction(article=article())], kb=only_ana)
    assert rows(store, STANCES) == [(ANA, "Opposition", BRUNO)]
    names = "SELECT ?a ?b { [ dt:name ?a ] dt:opposes [ dt:name ?b ] }"
    assert rows(store, names) == [("Ana Reis", "Bruno Sá")]
    assert_conforms(store)


def test_a_stance_that_is_both_imported_and_built_counts_once(tmp_path):
    repeated = line(title="Ana Lobo critica Bruno S&aacute;", url="http://x.pt/1")
    others = line("ent2_opposes_ent1"), line(title="Ana Lobo ataca Bruno Sá")
    file = save(tmp_path / "rows.jsonl", repeated, line(), *others)
    built_first = write_store(tmp_path / "built", [extraction()])
    report = load(built_first, file)
    assert (report.stances, report.added, list(report.left_out.values())) == (4, 2, [2])
    load(imported_first := tmp_path / "imported", file)
    write_store(imported_first, [extraction()])
    assert triples(imported_first) == triples(built_first)
    origins = (
        "SELECT ?a ?text ?by { [] dt:source ?a ; dt:evidence ?text ; prov:wasGeneratedBy/a ?by }"
    )
    assert [row for row in rows(built_first, origins) if row[2] in ("Run", "Import")] == [
        (ANA, "Ana Lobo ataca Bruno Sá", "Import"),
        (ANA, TITLE, "Run"),
        (BRUNO, TITLE, "Import"),
    ]
    assert rows(built_first, "SELECT ?url { [] schema:url ?url }") == []
    assert_conforms(built_first)


def test_a_stance_in_two_files_counts_once_and_the_first_stays(tmp_path):
    load(store := tmp_path / "store", save(tmp_path / "a.jsonl", line(url="http://x.pt/1")))
    before = triples(store)
    report = load(store, save(tmp_path / "b.jsonl", line(url="http://x.pt/2")))
    assert (report.added, list(report.left_out.values())) == (0, [1])
    assert triples(store) == before


@pytest.mark.parametrize("name", ["big.ttl", "big.ttl.bz2", "big.jsonl.gz", "big.jsonl.xz"])
def test_the_size_limit_is_on_what_a_file_unpacks_to(tmp_path, name):
    content = (RELATION if "ttl" in name else line()).encode()
    with xopen(file := tmp_path / name, "wb", threads=0) as output:
        output.write(content.ljust(2**20 + 1))
    with pytest.raises(InputError, match="over 1 MB"):
        import_file(tmp_path / "store", file, settings=Settings(max_import_mb=1))
    assert import_file(tmp_path / "store", file, settings=Settings(max_import_mb=2)).added == 1


def test_labelled_lines_go_in_and_bad_ones_are_reported(tmp_path):
    file = save(
        tmp_path / "rows.jsonl",
        line("mutual_agreement", date="9 Mar 2019"),
        "",
        line("other"),
        line(ent2_id="None"),
        '{"title": "cut sho',
        line("admires"),
        line(title=""),
        line(score=7),
        line(ent1_id=CARLA, date="2059-02-20"),
    )
    report = load(store := tmp_path / "store", file)
    assert rows(store, STANCES) == [
        (ANA, "Support", BRUNO),
        (BRUNO, "Support", ANA),
        (CARLA, "Opposition", BRUNO),
    ]
    assert list(report.left_out.values()) == [1, 1]
    assert [w.split(":")[0] for w in report.warnings] == [f"{file}, line {n}" for n in range(5, 10)]
    assert rows(store, "SELECT DISTINCT ?date { [] dt:date ?date }") == [("2019-03-09",)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.ttl", RELATION[:-9].encode(), "cannot be read as Turtle.*line"),
        ("cut.ttl.gz", gzip.compress(RELATION.encode())[:-30], "cut short"),
        ("latin.ttl", RELATION.encode("cp1252"), "not UTF-8"),
        ("deep.jsonld", b'{"urn:a":' * 2_000 + b"1" + b"}" * 2_000, "cannot be read as JSON-LD"),
        ("nested.ttl", nested("<<( <urn:a> <urn:b> ", " )>>", 50_000), "triple terms"),
        ("term.ttl", STANCE.encode() + nested("<<( <urn:a> <urn:b> ", " )>>", 99), "triple terms"),
        ("blanks.ttl", nested("[ <urn:b> ", " ]", 5_000), "holds no stance"),
        ("empty.nt", b"", "holds no stance"),
        ("other.ttl", b"<urn:a> <urn:b> [] .", "holds no stance"),
        ("news.jsonl", b'{"title": "Lobo critica Sa"}', "detente build"),
        ("edges.csv", b"source,target", "Cannot tell a format"),
        ("half.ttl", STANCE.replace("dt:target wd:Q2 ;", "").encode(), "stance:1"),
        ("two.ttl", STANCE.replace("wd:Q2", "wd:Q2, wd:Q3").encode(), "stance:1"),
        ("odd.ttl", STANCE.replace("dt:Support", "dt:Love").encode(), "stance:1"),
        ("text.ttl", STANCE.replace("0.9", '"high"').encode(), "stance:1"),
        ("date.ttl", STANCE.replace("0.9", '0.9 ; dt:date "spring"').encode(), "stance:1"),
        ("blank.ttl", STANCE.replace("<urn:detente:stance:1>", "[]").encode(), "blank nodes"),
        ("absent.ttl", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained_and_makes_no_store(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause) as raised:
        load(tmp_path / "store", tmp_path / name)
    assert name in str(raised.value)
    assert not (tmp_path / "store").exists()


def test_triples_of_another_kind_are_counted_and_left_out(tmp_path):
    extra = "<urn:a> <urn:b> <urn:c> . wd:Q7 dt:opposes wd:Q8 ."
    report = load(store := tmp_path / "store", save(tmp_path / "dump.ttl", STANCE, extra))
    assert list(report.left_out.values()) == [1]
    assert rows(store, "SELECT ?a ?b { ?a dt:supports|dt:opposes|<urn:b> ?b }") == [("Q1", "Q2")]


@pytest.mark.parametrize("context", ['"URL"', '{"@version": 1.1, "@import": "URL"}'])
def test_json_ld_fetches_no_remote_context(tmp_path, context):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/context"
        file = save(tmp_path / "dump.jsonld", f'{{"@context": {context.replace("URL", url)}}}')
        with pytest.raises(InputError, match="context"):
            load(tmp_path / "store", file)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_imported_article_can_be_removed_with_its_provenance(tmp_path):
    before = triples(store := write_store(tmp_path / "store"))
    load(store, save(tmp_path / "theirs.ttl", RELATION))
    ((iri,),) = rows(store, "SELECT ?article { [] dt:article ?article }")
    with GraphWriter(store) as writer:
        writer.remove([iri.rpartition(":")[2]])
        writer.publish()
    assert triples(store) == before


def test_a_build_survives_a_trip_through_the_politiquices_vocabulary(tmp_path):
    news = [extraction(reverse=True), extraction(CARLA, "support", date=None, url="http://x.pt/1")]
    first = write_store(tmp_path / "first", news)
    export_graph(first, tmp_path / "theirs.jsonld", vocabulary="politiquices")
    load(tmp_path / "second", tmp_path / "theirs.jsonld")
    everything = """SELECT ?a ?way ?b ?score ?text ?date ?url {
      ?s dt:source ?a ; dt:polarity ?way ; dt:target ?b ; dt:confidence ?score ; dt:evidence ?text
      OPTIONAL { ?s dt:date ?date } OPTIONAL { ?s dt:article/schema:url ?url } }"""
    assert rows(tmp_path / "second", everything) == rows(first, everything)
    assert len(rows(first, everything)) == 2


def relations(content):
    graph = Store()
    graph.load(content, RdfFormat.TURTLE)
    found = select(
        graph,
        """SELECT ?type ?a ?b ?name_a ?name_b ?url ?date {
          [] politiquices:type ?type ; politiquices:ent1 ?a ; politiquices:ent2 ?b ;
            politiquices:ent1_str ?name_a ; politiquices:ent2_str ?name_b ; politiquices:url ?url
          OPTIONAL { ?url dc:date ?date FILTER (YEAR(?date) < 3000) }
          FILTER (?type != "other") }""",
    )
    return Counter(map(tuple, found))


def test_the_published_graph_keeps_every_support_and_opposition(shared_data, tmp_path):
    published = shared_data / "formats" / "politiquices_graph.ttl.bz2"
    report = load(store := tmp_path / "store", published)
    assert sum("5909-02-20" in warning for warning in report.warnings) == 1
    counts = "SELECT ?way (COUNT(*) AS ?n) { [] dt:polarity ?way } GROUP BY ?way"
    assert rows(store, counts) == [("Opposition", "6382"), ("Support", "3979")]
    export_graph(store, back := tmp_path / "back.ttl", vocabulary="politiquices")
    assert relations(back.read_bytes()) == relations(bz2.decompress(published.read_bytes()))


def test_the_commands_print_to_standard_error_only(tmp_path):
    app = typer.Typer()
    app.command("import")(import_)
    app.command()(export)
    store, out = ["--store", str(tmp_path / "store")], tmp_path / "out.ttl"
    file = save(tmp_path / "rows.jsonl", line(), line("other"), "?")
    imported = CliRunner().invoke(app, ["import", str(file), *store])
    exported = CliRunner().invoke(app, ["export", str(out), "--vocabulary", "politiquices", *store])
    assert (imported.exit_code, exported.exit_code, imported.stdout + exported.stdout) == (0, 0, "")
    assert "rows.jsonl, line 3" in imported.stderr
    assert "Left out neutral relations: 1" in imported.stderr
    assert "ent1_opposes_ent2" in out.read_text()
