import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.kb.base import KnowledgeBase
from detente.kb.index import Alias, open_index
from detente.linking.aliases import UserAlias
from detente.linking.census import Census
from detente.linking.linker import Linker
from detente.linking.matching import expand, match_expanded, match_name
from detente.settings import Settings
from tests.kb.records import person
from tests.republic import ANTONIO, ELDER, KB, MARTA, RUI, YOUNGER, day

INDEX = open_index(KB, address=None, settings=Settings(), store=None)


def link(name, date, *, sightings=(), aliases=()):
    linker = Linker(KB, INDEX, census=Census(sightings), aliases=aliases)
    winner = linker.judge(name, lang="pt", date=date and day(date)).winner
    return winner and winner.id


def test_algorithm_one_returns_the_exact_match_wherever_it_ranks():
    candidates = [Alias(entity="Q1", name="Rui Sá Lemos"), Alias(entity="Q2", name="Rui Sá")]
    assert match_name("Rui Sa", candidates) == "Q2"
    assert match_name("Rui", candidates) is None


def test_algorithm_one_takes_a_lone_candidate_only_if_it_is_spelt_alike():
    lone = [Alias(entity="Q1", name="Rui Barreto Lemos")]
    assert match_name("Rui Barreto", lone) == "Q1"
    assert match_name("Lemos", lone) is None


def test_algorithm_two_expands_to_the_longest_names():
    assert expand("Lemos", ["Barreto Lemos", "Rui Barreto Lemos", "Teles"]) == ["Rui Barreto Lemos"]
    assert match_expanded(["Q1", "Q1"]) == "Q1"
    assert match_expanded(["Q1", "Q2"]) is match_expanded(["Q1", None]) is None


@pytest.mark.parametrize(("date", "expected"), [("1990-06-01", ELDER), ("2006-06-01", YOUNGER)])
def test_a_surname_goes_to_whoever_is_in_office(date, expected):
    assert link("Sequeira", date) == expected


def test_close_candidates_give_no_link():
    assert link("Sequeira", None) is None


def test_a_child_is_not_linked_even_by_a_full_name():
    assert link("Duarte Sequeira", "1980-01-01") is None


def test_whoever_is_named_in_full_near_the_date_wins():
    sightings = [(MARTA, day("2001-01-01"), 5), (ANTONIO, day("2010-01-01"), 5)]
    assert link("Teles", "2001-02-01", sightings=sightings) == MARTA
    assert link("Teles", "2010-02-01", sightings=sightings) == ANTONIO


def test_a_relative_who_is_named_in_full_does_not_outweigh_a_leader():
    assert link("Teles", "2019-03-09", sightings=[(MARTA, day("2019-03-01"), 30)]) == ANTONIO
    assert link("Teles", "2025-03-09", sightings=[(MARTA, day("2025-03-01"), 30)]) is None


def test_two_of_a_persons_names_link_only_if_the_corpus_knows_that_person():
    assert link("Rui Barreto", "2019-03-09") is None
    assert link("Rui Barreto", "2019-03-09", sightings=[(RUI, day("2019-03-01"), 1)]) == RUI


def test_a_stranger_much_in_the_news_keeps_the_surname_unlinked():
    assert link("Lemos", "2019-03-09") == RUI
    assert link("Lemos", "2019-03-09", sightings=[("lemos", day("2019-03-01"), 20)]) is None


def test_the_users_alias_outranks_all_else_within_its_dates():
    aliases = [UserAlias("Teles", MARTA, day("2019-01-01"), day("2019-12-31"))]
    assert link("Teles", "2019-03-09", aliases=aliases) == MARTA
    assert link("Teles", "2020-03-09", aliases=aliases) == ANTONIO
    assert link("Teles", "2019-03-09", aliases=[UserAlias("Teles", None)]) is None


SIGHTINGS = st.lists(
    st.tuples(
        st.sampled_from([ANTONIO, MARTA, "teles"]),
        st.none() | st.dates(day("2010-01-01"), day("2020-01-01")),
        st.integers(1, 50),
    )
)


@given(SIGHTINGS, st.randoms())
def test_the_verdict_does_not_depend_on_the_order_of_sightings(sightings, random):
    def verdict(seen):
        return Linker(KB, INDEX, census=Census(seen)).judge(
            "Teles", lang="pt", date=day("2014-05-05")
        )

    found = verdict(sightings)
    assert found == verdict(random.sample(sightings, len(sightings)))
    assert 0 < sum(candidate.share for candidate in found.candidates) < 1


@pytest.mark.parametrize(("facts", "expected"), [({}, None), ({"P102": "Q9"}, "Q1")])
def test_surnames_alone_mean_a_woman_only_if_she_is_in_politics(facts, expected):
    kb = KnowledgeBase.from_records([person("Q1", "Inês Braga Neves", P21="Q6581072", **facts)])
    linker = Linker(kb, open_index(kb, address=None, settings=Settings(), store=None))
    winner = linker.judge("Braga Neves", lang="pt").winner
    assert (winner and winner.id) == expected
