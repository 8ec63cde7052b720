"""A known answer for every named query on the results of analysis."""

from functools import partial

import pytest

from detente.graph.querying import QueryRunner
from detente.queries.answers import answer, sparql_for
from detente.queries.library import named_queries
from detente.queries.table import fetch
from detente.settings import Settings
from tests.analysis.findings import write_analysed_store
from tests.analysis.world import EMMA, ESTMARK, LEAGUE, NORA, NORLAND, REX, SAM, SUDIA

PAIR = {"source": "Sudia", "target": "Norland"}
TALK, FIGHT = "meet, host", "condemn, blame, warn, accuse"


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    store = write_analysed_store(tmp_path_factory.mktemp("world"))
    with QueryRunner(store, settings=Settings()) as runner:
        yield runner


@pytest.fixture
def ask(rows, analysed):
    return partial(rows, on=analysed)


def test_trend(ask):
    columns = "month passages sentiment uncertainty from_source from_target change relation"
    assert ask("trend", columns, **PAIR) == [
        ("2016-01", 2, 2.0, 0.9, None, 2.5, None, TALK),
        ("2016-02", 1, 0.5, 1.1, None, None, 0.1, None),
        ("2016-03", 5, -3.0, 0.5, -3.5, -1.0, 0.9, FIGHT),
    ]
    assert ask("trend", "month", since="2016-02", until="2016-02", **PAIR) == [("2016-02",)]
    assert ask("trend", "month", source=SUDIA, target=SUDIA) == []


def test_inferred_values_are_shown_only_when_asked_for(ask):
    unnamed = {"source": ESTMARK, "target": SUDIA}
    assert ask("trend", "month", **unnamed) == []
    assert ask("inferred-trend", "month inferred_sentiment", **unnamed) == [("2016-03", 1.5)]
    assert ask("inferred-trend", "month", **PAIR) == []


def test_turning_points_rest_on_the_most_telling_sentences_with_exact_dates(ask):
    columns = "month change sentiment_before sentiment date evidence"
    assert ask("turning-points", columns, **PAIR) == [
        ("2016-03", 0.9, 0.5, -3.0, "2016-03-02", "Sudia condemns Norland"),
        ("2016-03", 0.9, 0.5, -3.0, "2016-03-04", "Sam condemns Nora"),
        ("2016-03", 0.9, 0.5, -3.0, "2016-03-06", "Norland praises Sudia"),
        ("2016-02", 0.1, 2.0, 0.5, "2016-02-01", "Sudia hosts Norland"),
    ]
    assert ask("turning-points", "link", until="2016-02", **PAIR) == [("https://news.example/3",)]


def test_outlets_and_their_countries(ask):
    assert ask("outlets", "measure outlet articles value low high", **PAIR) == [
        ("sentiment", "Post", 6, 1.0, 0.5, 1.5),
        ("sentiment", "Daily", 5, -2.0, -3.0, -1.0),
        ("lean", "Post", 6, 2.0, 0.75, 3.25),
        (FIGHT, "Post", 6, 0.3, 0.2, 0.4),
    ]
    assert ask("outlet-countries", "measure country value", **PAIR) == [("sentiment", "NO", 0.25)]


def test_relations_their_weights_and_context_words(ask):
    assert ask("relations", "relation weight words") == [
        (FIGHT, 0.6, "accuse, blame, condemn, slam, warn"),
        (TALK, 0.4, "host, meet"),
    ]
    assert ask("relation-trend", "month relation weight change_rate", **PAIR) == [
        ("2016-01", TALK, 0.99, None),
        ("2016-01", FIGHT, 0.01, None),  # Slight, but one of the pair's main relations.
        ("2016-03", FIGHT, 0.75, 0.7),
        ("2016-03", TALK, 0.25, 0.7),
    ]
    assert ask("context-words", "relation word score", **PAIR) == [
        (FIGHT, "tariff", 1.0),
        (FIGHT, "border", 0.5),
    ]


def test_event_classes_and_their_mix_one_way(ask):
    assert ask("event-classes", "event_class share path probability") == [
        ("condemn, warn", 0.7, "condemn", 0.8),
        ("condemn, warn", 0.7, "warn", 0.2),
        ("meet with", 0.3, "meet with", 1.0),
    ]
    assert ask("event-mix", "month events event_class share", **PAIR) == [
        ("2016-03", 2, "condemn, warn", 0.9),
        ("2016-03", 2, "meet with", 0.1),
    ]
    assert ask("event-mix", "month", source=NORLAND, target=SUDIA) == []


def test_positions(ask):
    assert ask("positions", "month x y giving receiving", actor=SUDIA) == [
        ("2016-01", 0.5, 0.0, -0.5, 0.25),
        ("2016-03", -1.0, 0.25, -0.5, 0.25),
    ]
    assert ask("positions", "actor x", since="2016-02") == [(NORLAND, 1.0), (SUDIA, -1.0)]


def test_camps_and_who_moved(ask):
    assert ask("camps", "year lineage camp members stayed support opposition") == [
        (2015, 1, "Norland, Estmark, League", 3, 0, 9, 1),
        (2015, 2, "Sudia, Sam, Rex", 3, 0, 4, 0),
        (2016, 1, "Estmark, Norland, Rex", 4, 2, 7, 2),
    ]
    assert ask("camps", "year lineage", actor=REX, since="2015-06") == [(2015, 2), (2016, 1)]
    assert ask("camp-members", "actor lineage lineage_before", since="2016") == [
        (NORLAND, 1, 1),
        (ESTMARK, 1, 1),
        (EMMA, 1, None),
        (REX, 1, 2),
    ]


def test_triangles(ask):
    columns = "year source actor polarity target mutual"
    assert ask("triangles", columns, target=SUDIA) == [
        (2015, NORLAND, ESTMARK, "opposition", SUDIA, "support"),
        (2016, NORA, LEAGUE, "support", SUDIA, "opposition"),
    ]
    assert ask("triangles", "source actor target", source=ESTMARK, polarity="opposition") == [
        (ESTMARK, NORLAND, SUDIA),
        (ESTMARK, NORA, SAM),
    ]
    columns = "year polarity triangles friendly chance chance_low chance_high p_value"
    assert ask("triangles-vs-chance", columns) == [
        ("2015", "opposition", 12, 0.75, 0.4, 0.2, 0.6, 0.01),
        ("all", "opposition", 20, 0.75, 0.4, 0.2, 0.6, 0.01),
    ]
    assert ask("triangles-vs-chance", "year", until="2015") == [("2015",)]


@pytest.mark.parametrize(
    "query",
    [q for q in named_queries() if q.reads not in ("", "Candidate", "PrivateState")],
    ids=lambda q: q.name,
)
def test_the_printed_sparql_gives_the_answer(analysed, query):
    every = {"since": "2015", "until": "2016", "actor": SUDIA, "polarity": "opposition", **PAIR}
    special = {
        "inferred-trend": {"target": ESTMARK},
        "triangles": {"source": NORLAND, "target": SUDIA},
    }
    options = {name: every[name] for name in query.options} | special.get(query.name, {})
    printed = fetch(analysed, sparql_for(analysed, query.name, options))
    assert len(printed.rows) == len(answer(analysed, query.name, options).table.rows) > 0


def test_a_store_without_results_says_so(runner, analysed):
    assert "`detente analyze`" in answer(runner, "camps", {}).notes[-1]
    assert answer(analysed, "camps", {"since": "2030"}).notes == ()
