"""Names, options, added properties and the Python API."""

import datetime
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal

from detente.errors import InputError
from detente.graph.vocabulary import PREFIXES
from detente.kb.statements import Absent
from detente.queries import ask, construct, select
from detente.queries.answers import answer, sparql_for
from detente.queries.library import bind, named_queries
from detente.queries.names import AmbiguousNameError, resolve
from detente.queries.options import flag
from detente.queries.table import fetch, qid
from tests.graph.samples import entity, fact, knowledge_base, time, write_store
from tests.queries.valley import (
    ANA,
    BLUE,
    BRUNO,
    CARLA,
    EVA,
    FIRST,
    GIL,
    GREEN,
    HILLS,
    HUGO,
    KB,
    PREMIER,
    RED,
    SECOND,
    news,
)

EVERY_OPTION = {
    "hearsay": "without",
    "actor": ANA,
    "source": BRUNO,
    "target": ANA,
    "source_party": [RED, BLUE],
    "target_party": RED,
    "government": SECOND,
    "office": PREMIER,
    "since": datetime.date(2012, 1, 1),
    "until": "2020",
    "min_confidence": 0.5,
    "exact_dates": True,
    "min_stances": 1,
    "days": 400,
    "by": "month",
    "polarity": "support",
}


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("  bruno SA ", "actor", BRUNO),
        ("Sá", "actor", BRUNO),
        ("Bruno Sa\u0301", "actor", BRUNO),
        ("Lobo, Ana", "actor", ANA),
        (ANA.lower(), "actor", ANA),
        (f"https://www.wikidata.org/wiki/{ANA}", "actor", ANA),
        ("Valley", "actor", "Q800"),
        ("rp", "party", RED),
        ("I", "government", FIRST),
        ("prime minister", "office", PREMIER),
    ],
)
def test_a_name_is_found_as_people_type_it(runner, name, kind, expected):
    assert qid(resolve(runner, name, kind)) == expected


def test_an_ambiguous_name_lists_the_candidates(runner):
    listed = rf"'Ana Lobo' \({ANA}, 15 stances\) or 'Gil Lobo' \({GIL}, 2 stances\)"
    with pytest.raises(AmbiguousNameError, match=listed) as error:
        resolve(runner, "Lobo", "actor")
    assert error.value.candidates == {ANA: "Ana Lobo", GIL: "Gil Lobo"}


def test_parties_of_one_name_are_told_apart(tmp_path):
    abroad = entity("Q80", "Blue Party", fact("P17", HILLS), instance_of="Q7278")
    store = write_store(tmp_path, kb=KB.updated(knowledge_base(abroad)))
    listed = rf"'Blue Party' \({BLUE}, 5 members\) or 'Blue Party' \(Q80, Hills\)"
    with pytest.raises(AmbiguousNameError, match=listed):
        ask(store, "party-totals", source_party="Blue Party")


def test_labels_come_in_the_language_asked_for_where_there_is_one(tmp_path):
    red = replace(KB[RED], labels={"en": "Red Party", "pt": "Partido Vermelho"})
    kb = knowledge_base(*{**KB, RED: red, GIL: replace(KB[GIL], labels={"en": "Gil"})}.values())
    store = write_store(tmp_path, [news(ANA, "support", GIL, "2016-07-01")], kb=kb)
    options = {"source_party": RED, "target_party": GREEN, "properties": "P102"}
    for lang, party in ((None, "Red Party"), ("pt", "Partido Vermelho")):
        [row] = ask(store, "party-vs-party", lang=lang, **options).itertuples()
        assert (row.source_party_label, row.source_P102, row.target_label) == (party, party, "Gil")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("suporters", {}, "did you mean supporters"),
        ("parts/party", {}, "no query named"),
        ("news", {}, "needs --actor or --source or --target"),
        ("supporters", {"target": ANA, "days": 3}, "has no option --days"),
        ("news", {"actor": "Nobody"}, "no actor called 'Nobody'; try another"),
        ("news", {"actor": '" } DROP ALL #'}, "no actor called"),
        ("news", {"actor": ""}, "no actor called"),
        ("news", {"actor": "Q999"}, "no actor Q999"),
        ("news", {"actor": "Filipa Rio"}, "did you mean 'Filipe Rio' .Q846, 2 stances.\\?"),
        ("same-government", {"government": "II Governo"}, "did you mean 'II Valley Government'"),
        ("party-totals", {"source_party": ANA}, "no party Q841"),
        ("party-totals", {"since": "01/02/2011"}, "--since is '01/02/2011', but must be a year"),
        ("party-totals", {"until": "2011-13"}, "--until is"),
        ("party-totals", {"since": 2012, "until": 2011}, "later than --until"),
        ("party-totals", {"min_confidence": 80}, "from 0 to 1"),
        ("party-totals", {"min_confidence": "nan"}, "from 0 to 1"),
        ("party-totals", {"polarity": "hate"}, "support or opposition"),
        ("sudden-support", {"days": 0}, "a whole number"),
    ],
)
def test_a_mistake_names_its_cause(runner, name, options, message):
    with pytest.raises(InputError, match=message):
        answer(runner, name, options)


@given(st.text(st.sampled_from("\"'\\\n\r{}#$@<>ué")) | st.just(f"<{PREFIXES['wd']}Q1>"))
def test_a_bound_value_stays_a_value(runner, words):
    sparql = bind("SELECT ($value AS ?x) {}", {"value": [Literal(words)]})
    assert fetch(runner, sparql).rows == [{"x": Literal(words)}]


@pytest.mark.parametrize(
    "query", [q for q in named_queries() if not q.reads], ids=lambda query: query.name
)
def test_the_printed_sparql_gives_the_answer_with_every_option(runner, query):
    options = {name: EVERY_OPTION[name] for name in query.options}
    if query.name == "relatives":
        options |= {"source": ANA, "target": GIL}
    if query.name == "hearsay":
        options |= {"source": HUGO, "actor": HUGO}
    table = answer(runner, query.name, options).table
    printed = fetch(runner, sparql_for(runner, query.name, options))
    assert printed.columns == table.columns
    assert [row.get("link") for row in printed.rows] == [row.get("link") for row in table.rows]
    counts = {"opponents": 5, "party-members": 2, "supporters": 3, "timeline": 3}
    assert len(table.rows) == counts.get(query.name, 1)


def test_the_docs_name_every_query_and_option():
    page = (Path(__file__).parents[2] / "docs" / "queries.md").read_text()
    names = {name for each in named_queries() for name in (each.name, *map(flag, each.options))}
    assert {name for name in names if f"`{name}" not in page} == set()


def test_stored_properties_are_added_as_of_the_date(rows, runner):
    options = {"source": BRUNO, "properties": "p102, P39"}
    assert rows("news", "date source_P102 target_P102 target_P39", **options)[1:3] == [
        ("2014-07-01", "Red Party", "Red Party", "Prime Minister of the Valley"),
        ("2012-12-31", "Blue Party", "Red Party", None),
    ]
    found = answer(runner, "news", {"source": EVA}, properties=["P102"])
    assert found.notes[-1].startswith("1 of 2 actors have no P102")
    with pytest.raises(InputError, match="not 'PARTY'"):
        answer(runner, "news", {"source": EVA}, properties="party")


def test_an_added_date_is_as_precise_as_wikidata_has_it(tmp_path):
    births = {
        ANA: time("1961"),
        BRUNO: time("1962-07"),
        CARLA: time("1963-07-17"),
        EVA: Absent.UNKNOWN,
    }
    kb = knowledge_base(*(entity(who, who, fact("P569", born)) for who, born in births.items()))
    store = write_store(tmp_path, [news(who, "support", GIL, None) for who in births], kb=kb)
    frame = ask(store, "supporters", target=GIL, properties="P569")
    assert list(frame["source_P569"]) == ["1961", "1962-07", "1963-07-17", "unknown"]


def test_only_a_property_that_is_not_stored_is_fetched(store, wikidata):
    snak = {"snaktype": "value", "datavalue": {"type": "string", "value": "carlapaz"}}
    claim = {"id": f"{CARLA}$1", "rank": "normal", "mainsnak": snak | {"property": "P2002"}}
    wikidata.put({"id": CARLA, "type": "item", "claims": {"P2002": [claim]}})
    ask(store, "opponents", target=BRUNO, properties="P102,P18")
    assert wikidata.requests == []
    frame = ask(store, "opponents", target=BRUNO, properties="P2002")
    assert list(frame["source_P2002"]) == ["carlapaz"]


def test_ask_gives_a_frame_with_labels_and_notes(store):
    frame = ask(store, "party-members", source_party="Green", target="Ana Lobo", since=2016)
    [row] = frame.to_dict("records")
    assert (row["source"], row["source_label"], row["stances"]) == (GIL, "Gil Lobo", 1)
    assert row["date"] == datetime.date(2016, 6, 1)
    assert f"--target is Ana Lobo ({ANA})." in frame.attrs["notes"]


def test_select_and_construct(store):
    frame = select(
        store, f"SELECT ?who ?c {{ [] dt:target wd:{GIL}; dt:source ?who; dt:confidence ?c }}"
    )
    assert frame.to_dict("records") == [{"who": ANA, "c": 0.9}]
    assert len(construct(str(store), "CONSTRUCT WHERE { ?a dt:supports ?b }")) == 4
