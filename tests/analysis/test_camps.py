import datetime
import itertools
import random

import pytest

from detente.analysis.camps import find_camps
from detente.analysis.observations import TooLittleDataError
from detente.analysis.triangles import find_triangles
from detente.records import Polarity
from tests.analysis.samples import observation

ACTORS = [f"Q{n}" for n in range(10, 34)]
LEFT, RIGHT, GREEN = set(ACTORS[:10]), set(ACTORS[10:18]), set(ACTORS[18:])


def stance(source, target, supports, year=2016):
    side = Polarity.SUPPORT if supports else Polarity.OPPOSITION
    return observation(source, target, polarity=side, date=datetime.date(year, 6, 1))


def year_of(year, *camps, wrong=0.1, stances=900):
    """Support inside camps and opposition between them, with some stances misread."""
    rng = random.Random(year)
    pairs = (rng.sample(sorted(set().union(*camps)), 2) for _ in range(stances))
    return [
        stance(a, b, any({a, b} <= camp for camp in camps) != (rng.random() < wrong), year)
        for a, b in pairs
    ]


def test_planted_camps_are_found_and_followed_through_a_defection_and_a_merger():
    left, right = LEFT - {"Q10"}, RIGHT | {"Q10"}
    news = [
        *year_of(2016, LEFT, RIGHT, GREEN),
        *year_of(2017, left, right, GREEN),
        *year_of(2018, left, right | GREEN),
        *year_of(2020, left, right),
    ]
    camps = find_camps(news)
    assert [(camp.year, camp.lineage, set(camp.members)) for camp in camps] == [
        (2016, 1, LEFT),
        (2016, 2, RIGHT),
        (2016, 3, GREEN),
        (2017, 2, right),
        (2017, 1, left),
        (2017, 3, GREEN),
        (2018, 2, right | GREEN),
        (2018, 1, left),
        (2020, 4, right),
        (2020, 5, left),
    ]
    assert all(camp.support > 4 * camp.opposition > 0 for camp in camps)
    assert find_camps(news[::-1]) == camps


def test_opposition_parts_those_whom_support_alone_would_join():
    friends = [stance(a, b, True) for a, b in itertools.permutations(["Q1", "Q2", "Q3"], 2)]
    others = [stance(a, b, True) for a, b in itertools.permutations(["Q5", "Q6", "Q7"], 2)]
    suitor = [stance("Q4", "Q1", True)] * 2
    feud = [stance("Q4", "Q2", False)] * 9
    assert "Q4" in find_camps(3 * (friends + others) + suitor)[0].members
    assert all("Q4" not in c.members for c in find_camps(3 * (friends + others) + suitor + feud))


def clique(*actors):
    return list(itertools.permutations(actors, 2))


def test_last_years_ties_hold_a_camp_that_this_years_news_names_in_halves():
    others = clique("Q5", "Q6", "Q7", "Q8")
    whole = [stance(*pair, True, 2015) for pair in 3 * (clique("Q1", "Q2", "Q3", "Q4") + others)]
    halves = [
        stance(*pair, True) for pair in 2 * (clique("Q1", "Q2") + clique("Q3", "Q4") + others)
    ]
    assert [set(camp.members) for camp in find_camps(halves)] == [{"Q5", "Q6", "Q7", "Q8"}]
    assert [(c.year, c.lineage, len(c.members)) for c in find_camps(whole + halves)][2:] == [
        (2016, 1, 4),
        (2016, 2, 4),
    ]


def test_two_compliments_make_no_camp():
    passing = [stance("Q1", "Q2", True), stance("Q2", "Q3", True), stance("Q1", "Q9", False)]
    passing.append(stance("Q3", "Q9", False))
    camps = find_camps(year_of(2016, LEFT, RIGHT) + passing)
    assert [set(camp.members) for camp in camps] == [LEFT, RIGHT]


def test_a_common_enemy_makes_no_camp():
    with pytest.raises(TooLittleDataError, match="support tie together"):
        find_camps([stance(actor, "Q1", False) for actor in ACTORS] * 3)


@pytest.mark.parametrize("find", [find_camps, find_triangles])
def test_a_thin_year_or_undated_news_is_too_little(find):
    undated = [observation(polarity=Polarity.SUPPORT, date=None)] * 50
    with pytest.raises(TooLittleDataError, match="the fullest has 29"):
        find(year_of(2016, LEFT, RIGHT, stances=29) + undated)


def test_between_two_camps_those_who_agree_on_a_third_are_friends():
    found = find_triangles(year_of(2016, LEFT, RIGHT, stances=300) + year_of(2017, LEFT, RIGHT))
    assert {(test.year, test.shared) for test in found.tests} == set(
        itertools.product([2016, 2017, None], Polarity)
    )
    for test in found.tests:
        assert test.friendly > 0.8 > test.chance_interval[1] > test.chance > 0.4
        assert test.p_value == 0.002
        its_own = [t for t in found.triangles if t.shared is test.shared]
        assert test.count == sum(test.year in (None, t.year) for t in its_own)


def test_random_sides_are_seldom_significant():
    news = [
        each for year in range(1980, 2020) for each in year_of(year, LEFT, wrong=0.5, stances=90)
    ]
    p_values = [test.p_value for test in find_triangles(news).tests]
    assert len(p_values) > 40
    assert sum(p < 0.05 for p in p_values) < 0.1 * len(p_values)


def test_a_quarrelsome_core_is_not_taken_for_a_pattern_among_triangles():
    core = year_of(2016, *({actor} for actor in LEFT), wrong=0.2, stances=90)
    fringe = [stance(f"Q{100 + n}", f"Q{200 + n}", True) for n in range(100)]
    assert all(test.p_value > 0.1 for test in find_triangles(core + fringe).tests)


def test_a_triangle_needs_both_to_take_a_side_themselves():
    attacked = [stance("Q1", actor, False) for actor in ACTORS]
    attackers = [stance(actor, "Q2", False) for actor in ACTORS]
    ties = [stance(a, b, True) for a, b in itertools.pairwise(ACTORS)]
    triangles = find_triangles(attacked + attackers + ties).triangles
    assert {(t.third, t.shared, t.mutual) for t in triangles} == {("Q2", "opposition", "support")}
    assert [t.pair for t in triangles] == list(itertools.pairwise(ACTORS))
