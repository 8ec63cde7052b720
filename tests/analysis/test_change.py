import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.analysis.change import unusual_months
from detente.analysis.larn.results import Relation, Relations
from detente.analysis.observations import TooLittleDataError
from tests.analysis.samples import month, observation

PAIR = "Q1", "Q2"
OTHERS = [("Q3", "Q4"), ("Q3", "Q5"), ("Q4", "Q5")]
TURN = 14
FIRES = 0.5


def news(plan, *, outlet="Herald", pairs=(PAIR,), **fields):
    """Two years in which `plan(month)` gives each pair's number of passages and their tone."""
    noise = random.Random(f"{outlet}{pairs}")
    return [
        observation(*pair, tone + noise.gauss(0, 1.5), date=month(number), outlet=outlet, **fields)
        for number in range(24)
        for count, tone in [plan(number)]
        for pair in pairs
        for _ in range(count)
    ]


def steady(_):
    return 20, 1.0


def once(count, tone):
    return lambda number: (count, tone) if number == TURN else steady(number)


def scores(observations, relations=None):
    found = unusual_months(observations + news(steady, pairs=OTHERS), relations)
    return {start: score for (pair, start), score in found.items() if pair == PAIR}


def fired(observations, relations=None):
    return [start for start, score in scores(observations, relations).items() if score >= FIRES]


def relations_of(observations):
    """The first relation leads where a passage says "meets", and the second elsewhere."""
    draws = np.random.default_rng(0)
    weights = {
        (seen.passage, seen.pair): draws.dirichlet([6, 1, 1] if "meets" in seen.text else [1, 6, 1])
        for seen in observations
    }
    relations = (Relation(lang="en", words=(), share=1 / 3),) * 3
    languages = {seen.pair: "en" for seen in observations}
    return Relations(
        relations=relations, passages=weights, months={}, context={}, languages=languages
    )


def test_steady_news_never_fires():
    calm = news(steady)
    assert fired(calm, relations_of(calm)) == []


def test_a_busy_pair_does_not_fire_on_the_wobble_of_ordinary_months():
    assert fired(news(lambda number: (300 + 60 * (number % 3), 0.3 * (number % 2)))) == []


def test_a_hostile_month_fires():
    assert fired(news(once(20, -2.5))) == [month(TURN)]


def test_a_surge_of_coverage_fires_and_a_lull_does_not():
    assert fired(news(once(250, 1.0))) == [month(TURN)]
    assert fired(news(once(6, 1.0))) == []


def test_other_relations_fire_though_tone_and_volume_hold():
    turned = [
        replace(seen, text="Q1 sanctions Q2") if seen.date == month(TURN) else seen
        for seen in news(steady)
    ]
    assert fired(turned) == []
    assert fired(turned, relations_of(turned)) == [month(TURN)]


def test_a_lasting_change_peaks_where_it_begins_and_then_fades():
    found = scores(news(lambda number: (20, -2.5 if number >= TURN else 1.0)))
    assert max(found, key=found.get) == month(TURN)
    assert found[month(23)] < FIRES


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_a_thin_month_does_not_fire_however_hostile(count):
    assert 0 < scores(news(once(count, -5)))[month(TURN)] < FIRES
    out_of_silence = news(lambda number: (count * (number == TURN) + 3 * (number == 0), -5))
    assert 0 < scores(out_of_silence)[month(TURN)] < FIRES


def test_one_long_article_is_a_thin_month():
    essay = news(lambda number: (200 * (number == TURN), -5), article="essay")
    assert fired(news(steady) + essay) == []


def test_a_new_outlet_does_not_thicken_a_thin_month():
    newcomer = news(lambda number: (50 * (number == TURN), -5), outlet="Bugle")
    assert scores(news(once(2, -5)) + newcomer)[month(TURN)] < 0.01


@pytest.mark.parametrize(
    ("before", "after"),
    [(0, 200), (200, 0), (3, 200), (200, 3)],
    ids=["arrives", "leaves", "grows", "shrinks"],
)
def test_a_shift_in_the_mix_of_outlets_does_not_fire(before, after):
    hostile = news(
        lambda number: (after if number >= TURN else before, -3.5), outlet="Bugle", says="slams"
    )
    mixed = news(steady) + hostile
    assert fired(mixed, relations_of(mixed)) == []
    pooled = [replace(seen, outlet="Herald") for seen in mixed]
    assert month(TURN) in fired(pooled, relations_of(pooled))


def test_a_real_turn_fires_in_the_month_that_the_mix_shifts():
    newcomer = news(lambda number: (200 * (number >= TURN), 4), outlet="Bugle")
    assert fired(news(once(20, -2.5)) + newcomer) == [month(TURN)]


def test_dates_of_capture_stay_out():
    calm = news(steady)
    crawl = news(lambda number: (200 * (number == TURN), -5), date_is_capture=True)
    assert scores(calm + crawl) == pytest.approx(scores(calm))
    with pytest.raises(TooLittleDataError, match="dates of publication"):
        unusual_months(news(steady, date_is_capture=True))


def test_the_first_month_has_nothing_to_differ_from():
    assert min(scores(news(steady))) == month(1)
    with pytest.raises(TooLittleDataError):
        unusual_months([observation() for _ in range(50)])


passages = st.builds(
    observation,
    st.just("Q1"),
    st.sampled_from(["Q2", "Q3"]),
    st.floats(-5, 5),
    date=st.none() | st.integers(0, 3).map(month),
    outlet=st.sampled_from([None, "Herald", "Bugle"]),
)


@given(st.lists(passages, max_size=40), st.randoms())
def test_scores_lie_between_0_and_1_whatever_the_order(extra, shuffler):
    observations = extra + [observation(date=month(number // 3)) for number in range(6)]
    relations = relations_of(observations[::2])
    found = unusual_months(observations, relations)
    assert all(0 <= score <= 1 for score in found.values())
    shuffler.shuffle(observations)
    assert unusual_months(observations, relations) == found
