import datetime

import pytest

from detente.analysis.corpus import Corpus
from detente.analysis.nations import Governments
from detente.kb.base import KnowledgeBase
from detente.records import Mention, Passage
from tests.analysis.world import ESTMARK, FOREIGN_MINISTER, KB, NORLAND, SUDIA, story


def corpus(text, date="2016-03-09"):
    found = story(text, date)
    return Corpus.from_passages([("p", found.article, found.passages[0])], KB)


def pairs(observations):
    return sorted(f"{KB[o.source].label()}>{KB[o.target].label()}" for o in observations)


@pytest.mark.parametrize(
    ("text", "date", "expected"),
    [
        ("Norland", "2016-03-09", None),
        ("Norlandic troops", None, (NORLAND, "demonym", None)),
        ("Norburg warns", "2016-03-09", (NORLAND, "capital", None)),
        ("Nora", "2009-01-20", (NORLAND, "leader", None)),  # Not the Isle, which she also heads.
        ("Nora", "2017-01-21", None),
        ("Nora", None, None),
        ("Nils", "2016-12-31", (NORLAND, "minister", FOREIGN_MINISTER)),
        ("Nils", "2013-01-31", None),
        ("Nils", "2017-01-01", None),
        ("Ned", "2016-11-09", (NORLAND, "leader-elect", None)),
        ("Ned", "2016-10-20", None),
        ("Sue", "2018-05-01", None),  # A prime minister has no usual transition.
        ("Premier-elect Sue", "2018-05-01", (SUDIA, "leader-elect", None)),
        ("Sue, primeira-ministra eleita,", "2018-05-01", (SUDIA, "leader-elect", None)),
        ("Voters may elect Sue", "2018-05-01", None),
        ("Premier-elect Sue", "2016-05-01", None),
        ("Rex", "2016-03-09", None),
        ("Nina", "2016-03-09", None),  # A senator; a regional, a shadow and an undated minister.
        ("Queen", "2016-03-09", (ESTMARK, "leader", None)),
        ("Duke", "2022-03-09", None),  # Two realms, and nothing to say which is home.
    ],
)
def test_who_counts_for_a_country(text, date, expected):
    found = corpus(text, date).attributions.get("p", {}).values()
    assert [(a.country, a.reason, a.office) for a in found] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nora meets Sam", ["Nora>Sam", "Norland>Sudia"]),
        ("Sudia meets Nils", ["Sudia>Nils", "Sudia>Norland"]),
        ("Norburg meets Sudia", ["Norland>Sudia"]),
        ("Nora meets League", ["Nora>League", "Norland>League"]),
        ("Farers meets Nora", ["Farers>Nora", "Farers>Norland"]),
        ("Nora meets Homers", ["Nora>Homers"]),
        ("Nora meets Nils", ["Nora>Nils"]),
        ("Sam meets Rex", ["Sam>Rex"]),
        ("Nora meets Norland", []),
    ],
)
def test_people_keep_their_own_series_beside_their_countries(text, expected):
    assert pairs(corpus(text).observations) == expected


def test_a_passage_counts_once_for_a_pair_and_by_its_stance():
    found = corpus("Norland, Sudia in talks as Sam condemns Nora")
    (between,) = [o for o in found.observations if o.pair == (NORLAND, SUDIA)]
    assert (between.source, between.sentiment, between.polarity) == (SUDIA, -4, "opposition")
    assert between.text[slice(*between.source_span)] == "Sam"
    assert between.text[slice(*between.target_span)] == "Nora"
    assert pairs(found.stances) == ["Sudia>Norland"]


def test_a_tribute_to_the_dead_is_observed_but_is_no_tie():
    assert pairs(corpus("Sam praises Rex", "2020-04-30").stances) == ["Sam>Rex"]
    tribute = corpus("Sam praises Rex", "2020-05-02")
    assert (pairs(tribute.observations), tribute.stances) == (["Sam>Rex"], [])


def test_with_no_stance_the_closest_names_stand_for_the_pair():
    found = corpus("Nils is away for a week, so Sam meets Nora")
    (between,) = [o for o in found.observations if o.pair == (NORLAND, SUDIA)]
    assert between.text[slice(*between.target_span)] == "Nora"


@pytest.mark.parametrize(
    ("person", "date", "country"),
    [
        ("Q22686", "2016-10-01", None),  # Trump: a candidate, elected, and out of office.
        ("Q22686", "2016-11-10", "Q30"),
        ("Q22686", "2022-06-01", None),
        ("Q7747", "2010-06-01", "Q159"),  # Putin as prime minister.
        ("Q58217", "2016-06-01", "Q159"),  # Lavrov
        ("Q9682", "2016-06-01", "Q145"),  # Elizabeth II
        ("Q3052772", "2018-06-01", "Q142"),  # Macron, who is also a prince of Andorra.
        ("Q3052772", "2017-03-01", None),  # That term is dated only "2017".
        ("Q22316", "2010-06-01", None),  # Kerry as a senator, then as secretary of state.
        ("Q22316", "2015-06-01", "Q30"),
    ],
)
def test_real_terms_of_office(real_governments, person, date, country):
    mention = Mention(text="X", field="title", start=0, end=1, id=person)
    passage = Passage(text="X", field="title", start=0, mentions=(mention,))
    found = real_governments.attribute(mention, passage, datetime.date.fromisoformat(date))
    assert (found and found.country) == country


@pytest.fixture(scope="module")
def real_governments(shared_data):
    files = [shared_data / "kb" / f"{name}.jsonl.gz" for name in ("nations", "usa")]
    return Governments(KnowledgeBase.from_files(files))
