"""A known answer for every named query."""

import pytest

from detente.graph.querying import QueryRunner
from detente.kb.statements import Absent
from detente.queries.answers import answer
from detente.settings import Settings
from tests.graph.samples import entity, fact, knowledge_base, write_store
from tests.queries.valley import (
    ANA,
    BLUE,
    BRUNO,
    CARLA,
    DINIS,
    EVA,
    FILIPE,
    FIRST,
    GIL,
    GREEN,
    HUGO,
    KB,
    PREMIER,
    RED,
    RIVERS,
    SECOND,
    news,
)


@pytest.fixture
def with_hugo(tmp_path):
    """A runner on the same country, but with other news and these facts about Hugo."""

    def build(facts, stories):
        kb = KB.updated(knowledge_base(entity(HUGO, "Hugo Vaz", *facts)))
        return QueryRunner(
            write_store(tmp_path, stories, kb=kb), settings=Settings(query_workers=1)
        )

    return build


def test_news(rows):
    found = rows("news", "date date_is polarity confidence", source=BRUNO, target=ANA)
    assert found == [
        ("2014-07-20", "capture", "support", 0.9),
        ("2014-07-01", "exact", "support", 0.9),
        ("2012-12-31", "exact", "opposition", 0.9),
        ("2012-05-01", "exact", "opposition", 0.9),
    ]
    assert rows("news", "evidence link", source=EVA) == [
        (f"{EVA} support {ANA} 2015-04-01", f"https://news.example/{EVA}/{ANA}/2015-04-01")
    ]


@pytest.mark.parametrize(
    ("options", "dates"),
    [
        ({"source": CARLA, "target": ANA}, ["2015-02-01", "2014-05-01", None]),
        ({"source": CARLA, "min_confidence": 0.7, "since": 2014, "until": 2014}, ["2014-05-01"]),
        ({"source": CARLA, "target": ANA, "min_confidence": 0.71}, ["2015-02-01", None]),
        ({"source": BRUNO, "since": "2012-12-31", "until": "2014-06"}, ["2012-12-31"]),
        ({"source": BRUNO, "until": "2012"}, ["2012-12-31", "2012-05-01"]),
        ({"source": BRUNO, "polarity": "support", "exact_dates": True}, ["2014-07-01"]),
        ({"actor": GIL}, ["2016-07-01", "2016-06-01"]),
    ],
)
def test_filters(rows, options, dates):
    assert [date for (date,) in rows("news", "date", **options)] == dates


def test_supporters(rows):
    assert rows("supporters", "source stances date", target=ANA) == [
        (BRUNO, 2, "2014-07-20"),
        (FILIPE, 2, "2016-05-01"),
        (EVA, 1, "2015-04-01"),
    ]


def test_opponents(rows):
    assert rows("opponents", "source stances evidence", target=ANA)[:2] == [
        (CARLA, 3, f"{CARLA} opposition {ANA} 2015-02-01"),
        (BRUNO, 2, f"{BRUNO} opposition {ANA} 2012-12-31"),
    ]


def test_the_surest_stance_is_the_evidence_for_a_count(rows, with_hugo):
    sure = {"2015-01-01": 0.9, "2015-01-02": 0.95, "2015-01-03": 0.95, "2015-01-04": 0.8}
    stories = [news(CARLA, "support", ANA, day, confidence=each) for day, each in sure.items()]
    questions = {
        "supporters": {"target": ANA},
        "party-members": {"source_party": BLUE, "target": ANA},
        "party-vs-party": {"source_party": BLUE, "target_party": RED},
        "before-and-after": {"actor": ANA},
    }
    with with_hugo([], stories) as runner:
        for name, options in questions.items():
            assert rows(name, "date", on=runner, **options) == [("2015-01-03",)]


def test_timeline(rows):
    counts = "support_received opposition_received support_given opposition_given capture_dates"
    assert rows("timeline", "period " + counts, actor=ANA) == [
        ("2012", 0, 2, 0, 0, 0),
        ("2014", 2, 1, 0, 0, 1),
        ("2015", 2, 2, 0, 0, 0),
        ("2016", 1, 2, 1, 0, 0),
        ("undated", 0, 1, 0, 0, 0),
    ]
    assert rows("timeline", "period", actor=GIL, by="month") == [("2016-06",), ("2016-07",)]


def test_party_members(rows):
    columns = "source source_membership polarity stances"
    assert rows("party-members", columns, source_party=BLUE, target=ANA) == [
        (CARLA, "undated", "opposition", 3),
        (BRUNO, "dated", "opposition", 2),
        (FILIPE, "undated", "support", 1),
    ]
    assert rows(
        "party-members", columns, source_party=[RED, GREEN], target=ANA, polarity="support"
    ) == [(BRUNO, "dated", "support", 2), (FILIPE, "dated", "support", 1)]


def test_party_vs_party(rows):
    columns = "source source_membership target target_membership stances"
    assert rows(
        "party-vs-party", columns, source_party=BLUE, target_party=RED, polarity="opposition"
    ) == [
        (CARLA, "undated", ANA, "undated", 3),
        (BRUNO, "dated", ANA, "undated", 2),
        (BLUE, "the party", ANA, "undated", 1),
        (CARLA, "undated", BRUNO, "dated", 1),
    ]


def test_party_totals(rows):
    columns = "source_party polarity target_party stances"
    assert rows("party-totals", columns) == [
        (BLUE, "opposition", RED, 7),
        (RED, "support", RED, 2),
        (RED, "support", GREEN, 1),
        (BLUE, "support", RED, 1),
        (BLUE, "opposition", BLUE, 1),
        (GREEN, "opposition", RED, 1),
        (GREEN, "support", RED, 1),
    ]


def test_what_party_totals_leave_out(runner):
    found = answer(runner, "party-totals", {})
    assert (found.lacking, found.uncertain) == ({"party": 1}, (DINIS,))
    assert "1 of 7 people" in found.notes[0]
    assert f"Dinis Mota ({DINIS})" in found.notes[1]
    earlier = answer(runner, "party-totals", {"until": 2014})
    assert (earlier.lacking, earlier.uncertain) == ({"party": 0}, ())
    assert answer(runner, "party-totals", {"source_party": RED}).uncertain == ()


@pytest.mark.parametrize(
    ("parties", "date", "counted", "uncertain"),
    [
        ([(RED, "2010", "2011")], "2011-12-31", [(RED, 0)], False),
        ([(RED, "2010", "2011")], "2012-01-01", [], False),
        ([(Absent.UNKNOWN, None, None)], "2012-01-01", [], False),
        ([(RED, "2010", "2011")], None, [(RED, 1)], False),
        ([(RED, "2010", "2011"), (RED, None, None)], "2012-01-01", [], False),
        ([(RED, "2010", "2012"), (RED, "2011", None)], "2011-06-01", [(RED, 0)], False),
        ([(RED, None, "2011"), (BLUE, "2011", None)], "2011-06-01", [], True),
        ([(RED, None, "2010"), (BLUE, "2011", None)], None, [], True),
        (
            [(RED, "2010", None), (BLUE, None, None), (GREEN, None, None)],
            "2011-06-01",
            [(RED, 0)],
            False,
        ),
        ([(RED, "2010", None), (BLUE, None, None), (GREEN, None, None)], "2009-06-01", [], True),
    ],
)
def test_party_as_of_the_date(rows, with_hugo, parties, date, counted, uncertain):
    facts = [fact("P102", party, start=start, end=end) for party, start, end in parties]
    with with_hugo(facts, [news(HUGO, "support", GREEN, date)]) as runner:
        found = rows("party-totals", "source_party by_undated_membership stances", on=runner)
        assert found == [(*row, 1) for row in counted]
        assert answer(runner, "party-totals", {}).uncertain == ((HUGO,) if uncertain else ())


def test_the_uncertain_who_are_most_in_the_news_come_first(with_hugo):
    stories = [
        news(who, "support", ANA, f"201{n}-01-01") for n, who in enumerate([DINIS, HUGO, HUGO])
    ]
    with with_hugo([fact("P102", RED), fact("P102", BLUE)], stories) as runner:
        assert answer(runner, "party-totals", {}).uncertain == (HUGO, DINIS)


def test_relatives(rows, runner):
    assert rows("relatives", "source polarity target target_is") == [
        (ANA, "support", GIL, "father"),
        (GIL, "opposition", ANA, "child"),
    ]
    assert answer(runner, "relatives", {}).lacking == {"family": 5}


def test_same_government(rows, runner):
    columns = "date government source source_term target target_term"
    assert rows("same-government", columns) == [
        ("2014-07-20", SECOND, BRUNO, "inferred", ANA, "dated"),
        ("2014-07-01", SECOND, BRUNO, "inferred", ANA, "dated"),
    ]
    assert rows("same-government", columns, government=FIRST) == []
    assert answer(runner, "same-government", {}).lacking == {"office": 3}


def test_ministers(rows):
    columns = "date source source_party target office target_term"
    options = {"source_party": [BLUE, GREEN], "polarity": "opposition"}
    assert rows("ministers", columns, government=SECOND, **options) == [
        ("2016-08-01", BLUE, BLUE, ANA, PREMIER, "dated"),
        ("2016-06-01", GIL, GREEN, ANA, PREMIER, "dated"),
        ("2015-02-01", CARLA, BLUE, ANA, PREMIER, "dated"),
    ]
    assert rows("ministers", columns, government=FIRST, **options) == [
        ("2012-02-01", CARLA, BLUE, BRUNO, RIVERS, "inferred")
    ]


@pytest.mark.parametrize(
    ("term", "first", "second"),
    [
        ({"start": "2011-01-01", "end": "2014-06-01"}, ["inferred"] * 2, []),
        ({"start": "2014-06-01", "end": "2017-01-01"}, [], ["inferred"] * 2),
        ({"start": "2011", "end": "2014"}, ["inferred"] * 2, []),
        ({"start": "2014", "end": "2017"}, [], ["inferred"] * 2),
        ({"start": "2011-01-01"}, ["inferred"] * 2, []),
        ({"P5054": SECOND}, [], ["undated"] * 2),
        ({"start": "2011-01-01", "P5054": SECOND}, ["inferred"] * 2, ["dated"] * 2),
        ({"start": "2011-01-01", "P5054": SECOND, "rank": "deprecated"}, [], []),
        ({}, [], []),
    ],
)
def test_the_cabinet_follows_from_a_sure_overlap(rows, with_hugo, term, first, second):
    # The day of the handover, 2014-06-01, belongs to both cabinets.
    stories = [news(CARLA, "opposition", HUGO, f"{year}-06-01") for year in (2013, 2014, 2015)]
    with with_hugo([fact("P39", RIVERS, **term)], stories) as runner:
        for government, expected in ((FIRST, first), (SECOND, second)):
            options = {"government": government, "source_party": BLUE}
            assert rows("ministers", "target_term", on=runner, **options) == [
                (e,) for e in expected
            ]


def test_before_and_after(rows, runner):
    columns = "source support_before support_after opposition_before opposition_after"
    assert rows("before-and-after", columns, actor=ANA, office="Prime Minister") == [
        (BRUNO, 0, 2, 0, 0),
        (CARLA, 0, 0, 1, 1),
        (DINIS, 0, 0, 0, 1),
        (EVA, 0, 1, 0, 0),
        (FILIPE, 0, 1, 0, 0),
    ]
    assert rows("before-and-after", "took_office " + columns, actor=ANA, days=31) == [
        ("2014-06-01", BRUNO, 0, 1, 0, 0),
        ("2014-06-01", CARLA, 0, 0, 1, 0),
    ]
    assert answer(runner, "before-and-after", {"actor": GIL}).lacking == {"own_office": 1}


@pytest.mark.parametrize(("start", "found", "lacking"), [("2015-06", 1, 0), ("2015", 0, 1)])
def test_a_bare_year_has_no_before_and_after(with_hugo, start, found, lacking):
    stories = [news(CARLA, "opposition", HUGO, "2015-03-01")]
    with with_hugo([fact("P39", RIVERS, start=start)], stories) as runner:
        result = answer(runner, "before-and-after", {"actor": HUGO})
    assert (len(result.table.rows), result.lacking) == (found, {"own_office": lacking})


def test_sudden_support(rows):
    columns = "month source target stances date"
    assert rows("sudden-support", columns) == [("2014-07", BRUNO, ANA, 2, "2014-07-01")]
    options = {"source": FILIPE, "min_stances": 1}
    assert rows("sudden-support", "month", days=365, **options) == [("2016-05",), ("2015-05",)]
    assert rows("sudden-support", "month", days=366, **options) == [("2015-05",)]
    assert rows("sudden-support", "month", days=366, since=2016, **options) == []


def test_changed_sides(rows):
    columns = "source target was times_before last_time became times_since date"
    assert rows("changed-sides", columns) == [
        (BRUNO, ANA, "opposition", 2, "2012-12-31", "support", 2, "2014-07-01")
    ]
    assert rows("changed-sides", columns, min_stances=3) == []


@pytest.mark.parametrize(
    ("history", "expected"),
    [("++-+++--", [("support", 5, 2)]), ("+-+-+--", []), ("+++-", []), ("++--+", [])],
)
def test_a_change_of_sides_is_not_noise(rows, with_hugo, history, expected):
    sides = {"+": "support", "-": "opposition"}
    stories = [news(HUGO, sides[s], ANA, f"2015-01-{10 + n}") for n, s in enumerate(history)]
    with with_hugo([], stories) as runner:
        assert rows("changed-sides", "was times_before times_since", on=runner) == expected
