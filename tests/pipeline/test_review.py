"""From a sheet of stances to a corrected graph, with the real models."""

import csv
import datetime

import pytest
from openpyxl import load_workbook

import detente
from detente.errors import InputError
from detente.graph.importing import import_file
from tests.graph.conformance import assert_conforms
from tests.graph.samples import rows, triples
from tests.republic import HELEN, IVAN, MARTA, NORLAND, SUDAVIA, VALDORIA, write_news

EDGES = "SELECT ?a ?how ?b { ?s dt:source ?a ; dt:polarity ?how ; dt:target ?b }"
CONDEMNS = "Norland condemns Sudavia over the attack"
PRAISES = "Whitlock praises Petrenko for his courage"
OPPOSED, PRAISED = (NORLAND, "Opposition", SUDAVIA), (HELEN, "Support", IVAN)


class Desk:
    def __init__(self, folder, kb):
        self.folder, self.kb = folder, kb
        self.store, self.sheet = folder / "store", folder / "review.csv"

    def build(self, *news, store=None):
        file = write_news(self.folder / "news.jsonl", news)
        detente.build(file, kb=self.kb, store=store or self.store, analysis=False)

    def rows(self):
        if not self.sheet.exists():
            detente.write_review(self.sheet, store=self.store)
        with self.sheet.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save(self, table, *, encoding="utf-8-sig", delimiter=","):
        with self.sheet.open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(table[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(table)

    def judge(self, sentence, verdict, cells=None):
        filled = {"verdict": verdict, "new source": "", "new target": ""} | (cells or {})
        self.save([row | filled if row["sentence"] == sentence else row for row in self.rows()])
        return self.read()

    def read(self, store=None):
        return detente.read_review(self.sheet, store=store or self.store, author="Ana Lobo")

    def edges(self, store=None):
        return set(rows(store or self.store, EDGES))


@pytest.fixture
def desk(tmp_path, kb_file):
    desk = Desk(tmp_path, kb_file)
    desk.build(CONDEMNS, PRAISES)
    return desk


@pytest.mark.parametrize(
    ("verdict", "cells", "expected"),
    [
        ("right", {}, {OPPOSED}),
        ("Wrong", {}, set()),
        ("unknown actor", {}, set()),
        ("reversed", {}, {(SUDAVIA, "Opposition", NORLAND)}),
        ("Reversed, other polarity", {}, {(SUDAVIA, "Support", NORLAND)}),
        ("other QID", {"new target": VALDORIA}, {(NORLAND, "Opposition", VALDORIA)}),
        ("reversed", {"new source": VALDORIA}, {(SUDAVIA, "Opposition", VALDORIA)}),
        ("mutual", {}, {OPPOSED, (SUDAVIA, "Opposition", NORLAND)}),
    ],
)
def test_a_verdict_overrides_the_model_and_outlasts_a_relink(desk, verdict, cells, expected):
    assert desk.judge(CONDEMNS, verdict, cells).applied == 1
    assert desk.edges() == expected | {PRAISED}
    corrected = triples(desk.store)
    assert desk.read().known == 1
    detente.relink(desk.store, analysis=False)
    assert triples(desk.store) == corrected


def test_a_verdict_can_change_the_voice_and_change_it_back(desk):
    counted = f"SELECT ?whom {{ wd:{NORLAND} dt:opposes ?whom }}"
    desk.judge(CONDEMNS, "hearsay")
    detente.relink(desk.store, analysis=False)
    assert (OPPOSED in desk.edges(), rows(desk.store, counted)) == (True, [])
    desk.judge(CONDEMNS, "right")
    assert rows(desk.store, counted) == [(SUDAVIA,)]


def test_a_correction_is_a_record_and_a_later_one_overrules_it(desk):
    start = datetime.datetime.now(datetime.UTC)
    desk.judge(CONDEMNS, "wrong")
    desk.judge(CONDEMNS, "right", {"author": "Bruno Vaz"})
    query = "SELECT ?who ?said ?when { [] schema:author ?who ; dt:verdict ?said ; "
    first, second = rows(desk.store, query + "prov:generatedAtTime ?when }")
    assert (first[:2], second[:2]) == (("Ana Lobo", "wrong"), ("Bruno Vaz", "right"))
    assert start < datetime.datetime.fromisoformat(first[2])
    checked = "?s dt:correction/schema:author ?who ; dt:confidence ?sure ; dt:topic ?topic"
    assert rows(desk.store, f"SELECT ?who ?sure ?topic {{ {checked} }}") == [
        ("Bruno Vaz", "1", "the attack")
    ]
    assert_conforms(desk.store)


def test_a_confirmed_stance_stays_when_its_name_is_no_longer_linked(desk):
    desk.judge(PRAISES, "right")
    (aliases := desk.folder / "aliases.csv").write_text("name,id\nWhitlock,\nNorland,\n")
    detente.relink(desk.store, analysis=False, options=detente.Options(aliases=aliases))
    assert desk.edges() == {PRAISED}


def test_a_correction_passes_to_an_earlier_capture_of_its_story(tmp_path, kb_file):
    def captured(year):
        url = f"https://arquivo.pt/wayback/{year}0601000000/http://norland.example/a"
        return {"title": CONDEMNS, "date": None, "url": url}

    desk = Desk(tmp_path, kb_file)
    desk.build(captured(2019))
    desk.judge(CONDEMNS, "reversed")
    desk.build(captured(2018))
    assert rows(desk.store, "SELECT ?who ?date { ?s dt:source ?who ; dt:date ?date }") == [
        (SUDAVIA, "2018-06-01")
    ]
    detente.export_graph(desk.store, dump := tmp_path / "graph.ttl")
    desk.build(captured(2018), store=tmp_path / "other")
    import_file(tmp_path / "other", dump, settings=detente.Settings())
    assert desk.edges(tmp_path / "other") == desk.edges()
    assert desk.read().known == 1
    desk.judge(CONDEMNS, "right")
    detente.relink(desk.store, analysis=False)
    assert desk.edges() == {OPPOSED}


def test_verdicts_on_one_sentence_each_hold_and_a_withdrawn_qid_leaves_nothing(tmp_path, kb_file):
    desk = Desk(tmp_path, kb_file)
    desk.build("Norland and Valdoria condemn Sudavia")
    norland, valdoria = sorted(desk.rows(), key=lambda row: row["source"])
    for answers, expected in [
        (({"new target": IVAN}, {}), {(NORLAND, "Opposition", IVAN)}),
        (({"verdict": "wrong"}, {}), {(VALDORIA, "Opposition", SUDAVIA)}),
        (
            ({"new target": IVAN}, {"verdict": "right"}),
            {(NORLAND, "Opposition", IVAN), (VALDORIA, "Opposition", SUDAVIA)},
        ),
    ]:
        desk.save([norland | answers[0], valdoria | answers[1]])
        desk.read()
        assert desk.edges() <= expected
        detente.relink(desk.store, analysis=False)
        assert desk.edges() == expected
    assert_conforms(desk.store)


def test_an_old_sheet_does_not_undo_a_colleagues_later_verdict(desk):
    desk.judge(CONDEMNS, "right")
    desk.judge(CONDEMNS, "wrong", {"author": "Bruno Vaz"})
    assert "Bruno Vaz has given" in desk.judge(CONDEMNS, "right", {"author": ""}).bad_rows[0]
    assert desk.edges() == {PRAISED}


def test_corrections_reach_a_new_store_by_sheet_or_by_dump(desk):
    desk.judge(CONDEMNS, "wrong")
    detente.export_graph(desk.store, dump := desk.folder / "graph.ttl")
    by_sheet, before, after = (desk.folder / name for name in ("sheet", "before", "after"))
    import_file(before, dump, settings=detente.Settings())
    for store in (by_sheet, before, after):
        desk.build(CONDEMNS, PRAISES, store=store)
    desk.read(by_sheet)
    import_file(after, dump, settings=detente.Settings())
    assert desk.edges(by_sheet) == desk.edges(before) == desk.edges(after) == {PRAISED}


def test_a_dump_with_a_damaged_correction_is_refused(desk):
    desk.judge(CONDEMNS, "wrong")
    detente.export_graph(desk.store, dump := desk.folder / "graph.nt")
    dump.write_text(dump.read_text().replace('#sourceStart> "0"', '#sourceStart> "none"'))
    with pytest.raises(InputError, match="damaged correction"):
        import_file(desk.folder / "other", dump, settings=detente.Settings())


def test_the_sheet_leads_with_what_contradicts_the_rest_and_omits_the_checked(desk):
    desk.build(*(f"{PRAISES} in week {n}" for n in range(3)), odd := "Whitlock slams Petrenko")
    first, *_ = desk.rows()
    assert (first["sentence"], first["source"]) == (odd, f"Helen Whitlock ({HELEN})")
    assert "most stances say the opposite" in first["why"]
    desk.judge(odd, "right")
    assert detente.write_review(desk.folder / "2.csv", store=desk.store, actor="Petrenko") == 4


def test_a_mutual_stance_is_one_row(desk):
    desk.build(title := "Norland and Valdoria accuse each other of spying")
    assert [r["polarity"] for r in desk.rows() if r["sentence"] == title] == ["mutual opposition"]
    desk.judge(title, "one way")
    assert desk.edges() == {OPPOSED, PRAISED, (NORLAND, "Opposition", VALDORIA)}


@pytest.mark.parametrize(
    ("verdict", "cells", "message"),
    [
        ("maybe", {}, "'maybe' is no verdict"),
        ("?", {}, "is no verdict"),
        ("not right", {}, "is no verdict"),
        ("right, wrong", {}, "contradict"),
        ("right", {"new source": MARTA}, "also changed"),
        ("other QID", {}, "gives none"),
        ("", {"new source": "Q1"}, "Q1 is no actor"),
        ("", {"new source": SUDAVIA}, "both source and target"),
        ("wrong", {"key": "7"}, "its key"),
        ("right", {"polarity": "support"}, "polarity was typed over"),
        ("right", {"topic": "the war"}, "not in its sentence"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_go_in(desk, verdict, cells, message):
    desk.save([row | {"verdict": "wrong"} for row in desk.rows()])
    (problem,) = desk.judge(CONDEMNS, verdict, cells).bad_rows
    assert message in problem
    assert "review.csv, line " in problem
    assert desk.edges() == {OPPOSED}


def test_two_rows_that_disagree_both_wait(desk):
    row, _ = desk.rows()
    desk.save([row | {"verdict": "wrong"}, row | {"verdict": "reversed"}])
    assert "disagrees with line 2" in desk.read().bad_rows[1]
    assert desk.edges() == {OPPOSED, PRAISED}


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t")])
def test_a_sheet_as_excel_saves_it(desk, encoding, delimiter):
    table = [row | {"verdict": " RIGHT ", "author": "João Conceição"} for row in desk.rows()]
    desk.save(table, encoding=encoding, delimiter=delimiter)
    assert desk.read().applied == 2
    assert set(rows(desk.store, "SELECT ?a { [] schema:author ?a }")) == {("João Conceição",)}


def test_a_workbook_goes_out_and_back_and_headlines_stay_text(desk):
    desk.build(formula := "=1+1: Norland condemns Valdoria")
    assert f"'{formula}" in [row["sentence"] for row in desk.rows()]
    desk.sheet = desk.folder / "review.xlsx"
    detente.write_review(desk.sheet, store=desk.store)
    workbook = load_workbook(desk.sheet)
    (cell,) = [cell for cell in workbook.active["E"] if cell.value == formula]
    assert cell.data_type == "s"
    workbook.active.cell(cell.row, 1, "wrong")
    workbook.save(desk.sheet)
    assert desk.read().blank == 2
    assert desk.edges() == {OPPOSED, PRAISED}


def test_a_sheet_is_never_overwritten_and_verdicts_need_an_author(desk):
    desk.save([row | {"verdict": "wrong"} for row in desk.rows()])
    with pytest.raises(InputError, match="may hold verdicts"):
        detente.write_review(desk.sheet, store=desk.store)
    with pytest.raises(InputError, match="needs an author"):
        detente.read_review(desk.sheet, store=desk.store)
    assert desk.edges() == {OPPOSED, PRAISED}
