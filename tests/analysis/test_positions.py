import random
from itertools import combinations, permutations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.analysis.observations import TooLittleDataError
from detente.analysis.positions.fitting import fit_positions
from tests.analysis.samples import month, observation

WEST = [f"Q{number}" for number in range(10, 16)]
EAST = [f"Q{number}" for number in range(20, 26)]
DEFECTOR, SCOLD, PARIAH = "Q15", "Q11", "Q21"
UNNAMED_FRIENDS, UNNAMED_FOES = ("Q12", "Q13"), ("Q12", "Q22")
GRUDGE = "Q10", "Q14"
MONTHS = 24


def planted(source, target, number):
    """Two camps, one member changing sides half way, and three departures from the pattern."""

    def side(actor):
        return 1 if actor in WEST and not (actor == DEFECTOR and number >= MONTHS / 2) else -1

    grudge = (source, target) == GRUDGE
    return 2 * side(source) * side(target) - (source == SCOLD) - (target == PARIAH) - 3 * grudge


@pytest.fixture(scope="module")
def corpus():
    noise = random.Random(0)
    return [
        observation(*way, planted(*way, number) + noise.gauss(0, 1.5), date=month(number))
        for way in permutations(WEST + EAST, 2)
        if tuple(sorted(way)) not in (UNNAMED_FRIENDS, UNNAMED_FOES)
        for number in range(MONTHS)
        for _ in range(noise.randrange(4))
    ]


@pytest.fixture(scope="module")
def fitted(corpus):
    return fit_positions(corpus)


def side_of(fitted, actor, number):
    """1 on the side of the first western actor, and -1 on the other."""
    here, anchor = (fitted.place(each, month(number))[0] for each in (actor, WEST[0]))
    return np.sign(here * anchor)


def test_the_first_axis_parts_the_camps(fitted):
    assert [side_of(fitted, actor, 3) for actor in WEST + EAST] == [1] * 6 + [-1] * 6


def test_an_actor_who_changes_sides_walks_across(fitted):
    assert [side_of(fitted, DEFECTOR, number) for number in (0, 8, 15, 23)] == [1, 1, -1, -1]


def test_intercepts_find_who_gives_and_who_receives_hostility(fitted):
    leans = {actor: giving - receiving for actor, (giving, receiving) in fitted.intercepts.items()}
    assert min(leans, key=leans.get) == SCOLD
    assert max(leans, key=leans.get) == PARIAH


def test_a_grudge_runs_one_way(fitted):
    def mean(way):
        return fmean(found.sentiment for (key, _), found in fitted.directed.items() if key == way)

    assert mean(GRUDGE) < 0  # It is -1, drawn towards the 2 of all other allies.
    assert mean(GRUDGE[::-1]) == pytest.approx(2, abs=0.5)


def test_estimates_halve_the_error_of_monthly_means(corpus, fitted):
    scores = {}
    for seen in corpus:
        scores.setdefault(((seen.source, seen.target), seen.date), []).append(seen.sentiment)
    truth = {
        (way, month(number)): planted(*way, number)
        for way in permutations(WEST + EAST, 2)
        for number in range(MONTHS)
    }
    ours = fmean((found.sentiment - truth[key]) ** 2 for key, found in fitted.directed.items())
    plain = fmean((fmean(cell) - truth[key]) ** 2 for key, cell in scores.items())
    assert ours < plain / 2
    assert {key: found.passages for key, found in fitted.directed.items()} == {
        key: len(cell) for key, cell in scores.items()
    }


def test_unnamed_pairs_are_inferred_and_kept_apart(fitted):
    inferred = {pair: value for (pair, _), value in fitted.inferred.items()}
    assert inferred == pytest.approx({UNNAMED_FRIENDS: 2, UNNAMED_FOES: -2}, abs=0.7)
    assert not inferred.keys() & {pair for pair, _ in fitted.pairs}


def test_a_pair_named_only_without_a_date_is_not_inferred(corpus):
    found = fit_positions([*corpus[::5], observation(*UNNAMED_FOES, date=None)])
    assert [pair for pair, _ in found.inferred] == [UNNAMED_FRIENDS]


def test_a_much_named_actor_is_not_sent_far_out_to_fit_the_noise_of_its_partners():
    noise = random.Random(0)
    spokes = [
        observation("Q1", f"Q{number}", noise.gauss(0, 2.5), date=month(noise.randrange(MONTHS)))
        for number in range(2, 300)
    ]
    assert np.abs(list(fit_positions(spokes).places["Q1"].values())).max() < 2


def test_inferred_values_are_bounded_in_number():
    spokes = [observation("Q1", f"Q{number}") for number in range(2, 300) for _ in range(10)]
    assert len(fit_positions(spokes).inferred) == len(list(combinations(range(99), 2)))


def test_a_well_covered_month_speaks_for_itself_and_a_thin_one_does_not():
    noise = random.Random(0)
    plan = dict.fromkeys(range(12), (20, 2)) | {4: (100, -3), 9: (1, -3)}
    pairs = fit_positions(
        [
            observation(sentiment=tone + noise.gauss(0, 2), date=month(number))
            for number, (count, tone) in plan.items()
            for _ in range(count)
        ]
    ).pairs
    busy, thin = (pairs[("Q1", "Q2"), month(number)] for number in (4, 9))
    assert busy.sentiment == pytest.approx(-3, abs=0.7)
    assert thin.sentiment > 0
    assert thin.uncertainty > 2 * busy.uncertainty


def test_a_corpus_whose_months_swing_widely_is_not_flattened():
    noise = random.Random(0)
    months = [(pair, month(number)) for pair in combinations(WEST, 2) for number in range(MONTHS)]
    truth = {key: noise.gauss(0, 2) for key in months}
    observations = [
        observation(*pair, tone + noise.gauss(0, 1.5), date=start)
        for (pair, start), tone in truth.items()
        for _ in range(3)
    ]
    found = fit_positions(observations).pairs
    slope, _ = np.polyfit([found[key].sentiment for key in months], list(truth.values()), 1)
    assert slope == pytest.approx(1, abs=0.1)


def test_two_uncertainties_cover_the_truth_about_19_times_in_20():
    noise = random.Random(0)
    observations, truth = [], {}
    for pair in combinations(WEST + EAST, 2):
        level = noise.gauss(0, 0.8)
        for number in range(MONTHS):
            level += noise.gauss(0, 0.2)
            tone = truth[pair, month(number)] = level + noise.gauss(0, 0.5)
            observations += [
                observation(*noise.sample(pair, 2), tone + noise.gauss(0, 2), date=month(number))
                for _ in range(noise.choice([0, 1, 3, 10]))
            ]
    covered = fmean(
        abs(found.sentiment - truth[key]) < 2 * found.uncertainty
        for key, found in fit_positions(observations).pairs.items()
    )
    assert 0.91 < covered < 0.98


def test_too_few_dated_passages_are_refused():
    observations = [observation() for _ in range(5)] + [observation(date=None) for _ in range(50)]
    with pytest.raises(TooLittleDataError, match="and has 5"):
        fit_positions(observations)


passages = st.builds(
    lambda way, sentiment, number: observation(*way, sentiment, date=month(number)),
    st.sampled_from(list(permutations(WEST[:4], 2))),
    st.sampled_from([-5.0, 5.0]) | st.floats(-5, 5),
    st.integers(0, 3) | st.integers(-600, 600),
)


@settings(max_examples=20)
@given(st.lists(passages, min_size=30, max_size=50))
def test_figures_keep_to_the_scale_whatever_the_order(observations):
    found = fit_positions(observations)
    for months in (found.pairs, found.directed):
        assert sum(each.passages for each in months.values()) == len(observations)
        assert all(abs(each.sentiment) <= 5 and each.uncertainty > 0 for each in months.values())
    assert fit_positions(observations[::-1]) == found
