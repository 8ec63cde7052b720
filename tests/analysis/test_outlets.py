import random

import numpy as np
import pytest
from scipy import stats

from detente.analysis.larn.results import Relations
from detente.analysis.observations import TooLittleDataError
from detente.analysis.outlets import compare_outlets
from tests.analysis.samples import month, observation


def compare(stories, weights=None):
    """Each story is an outlet, a month and its sentences' sentiments."""
    observations = []
    for number, (outlet, when, *sentiments) in enumerate(stories):
        source = {"article": str(number), "outlet": outlet, "outlet_country": outlet and outlet[:2]}
        observations += [observation(sentiment=s, date=month(when), **source) for s in sentiments]
    relations = weights and Relations(
        relations=(),
        passages={(o.passage, o.pair): np.array(weights[o.outlet]) for o in observations},
        months={},
        context={},
        languages={("Q1", "Q2"): "en"},
    )
    return {each.name: each for each in compare_outlets(observations, relations)}


def test_the_interval_is_students_over_articles():
    means = [-3, -1, 0, 1, 4]
    found = compare([("US Post", 0, mean - 1, mean + 1) for mean in means])["US Post"]
    low, high = stats.ttest_1samp(means, 0).confidence_interval()
    assert found.articles == 5
    assert found.sentiment == pytest.approx(((low + high) / 2, (high - low) / 2))
    assert found.lean is None


def test_a_planted_lean_is_told_from_covering_worse_times():
    rng = random.Random(0)
    spans = {"US Post": range(24), "US Times": range(16, 24), "CN Daily": range(24)}
    leans = {"US Post": 0, "US Times": 0, "CN Daily": 1}
    stories = [
        (outlet, when, 2 - when / 4 + leans[outlet] + rng.gauss(0, 0.5))
        for outlet, months in spans.items()
        for when in [*months] * 4
    ]
    found = compare(stories)
    assert found["CN"].lean.value == pytest.approx(1, abs=0.15)
    assert found["CN"].lean.value > found["CN"].lean.margin
    assert found["US"].lean.value == pytest.approx(-found["CN"].lean.value)

    at_home = compare([story for story in stories if story[0] != "CN Daily"])
    assert at_home["US Times"].sentiment.value < at_home["US Post"].sentiment.value - 1.5
    assert at_home["US Times"].lean.value == pytest.approx(0, abs=0.3)


def test_all_are_compared_on_the_same_relations():
    weights = {"US Post": [0.6, 0.0, 0.3, 0.1], "CN Daily": [0.0, 0.1, 0.2, 0.7]}
    found = compare([(outlet, 0, 1) for outlet in weights] * 5, weights)
    assert {n: w.value for n, w in found["US"].relations.items()} == {0: 0.6, 2: 0.3, 3: 0.1}
    assert found["CN"].relations[0] == (0, 0)


def test_one_long_article_or_nameless_outlets_are_too_little():
    with pytest.raises(TooLittleDataError, match="5 articles"):
        compare([("US Post", 0, *range(-4, 5)), *[(None, 0, 1)] * 9])
