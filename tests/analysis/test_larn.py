import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from detente.analysis.larn.examples import Bags
from detente.analysis.larn.fitting import fit_larn
from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.larn.network import loss
from detente.analysis.larn.trends import change_rates, monthly_weights
from detente.analysis.observations import TooLittleDataError
from detente.analysis.syntax.parsing import Parsed
from detente.settings import Settings
from tests.analysis.samples import month, observation

SETTINGS = Settings.from_environment()
THEMES = {
    "war": (["attack", "bomb", "invade", "destroy"], "missile"),
    "trade": (["buy", "sell", "purchase", "pay"], "wheat"),
    "blame": (["accuse", "condemn", "criticize", "denounce"], "election"),
}
SMALL = Hyperparameters(
    relations=3, noun_size=32, final_size=32, learning_rate=0.01, epochs=1, least_updates=150
)
TURNING_PAIR, TURNING_MONTH = ("Q1", "Q2"), 8


def planted():
    """Two pairs that keep to a theme, and one that goes from trade to war."""
    rng = random.Random(0)
    for number in range(12):
        turning = "trade" if number < TURNING_MONTH else "war"
        for target, usual in (("Q2", turning), ("Q3", "blame"), ("Q4", "trade")):
            for theme in [usual] * 12 + list(THEMES) * 2:
                verbs, noun = THEMES[theme]
                nouns = (noun, rng.choice(["week", "report", "morning"]))
                said = Parsed(predicates=(rng.choice(verbs),), nouns=nouns)
                yield observation("Q1", target, date=month(number)), said


def fit(corpus, sizes=SMALL):
    return fit_larn(*zip(*corpus, strict=True), settings=SETTINGS, hyperparameters=sizes)


@pytest.fixture(scope="module")
def corpus():
    return list(planted())


@pytest.fixture(scope="module")
def found(corpus):
    return fit(corpus)


def relation_of(theme, found):
    verbs = set(THEMES[theme][0])
    [number] = [k for k, each in enumerate(found.relations) if set(each.words[:4]) == verbs]
    return number


def test_it_finds_the_planted_relations_and_each_passages_own(corpus, found):
    relations = {verb: relation_of(name, found) for name in THEMES for verb in THEMES[name][0]}
    assert all(found.leading(each) == relations[said.predicates[0]] for each, said in corpus)


def test_the_change_rate_peaks_when_the_pair_turns(found):
    leading = [found.months[TURNING_PAIR, month(number)].leading for number in range(12)]
    assert leading == [relation_of("trade", found)] * 8 + [relation_of("war", found)] * 4
    peak = max(found.months, key=lambda key: found.months[key].change_rate or 0)
    assert peak == (TURNING_PAIR, month(TURNING_MONTH))


def test_attention_prefers_the_telling_noun_to_one_that_is_more_common(corpus):
    found = fit(
        (each, Parsed(predicates=said.predicates, nouns=(*said.nouns, "day", "day")))
        for each, said in corpus
    )
    for theme in ("war", "trade"):
        assert found.context[TURNING_PAIR, relation_of(theme, found)][0] == (THEMES[theme][1], 1)


def test_tone_parts_praise_from_criticism_though_their_vectors_are_close():
    tones = {"praise": 4, "applaud": 4, "criticize": -4, "attack": -4, "bomb": -4}
    corpus = [
        (observation(sentiment=tone), Parsed(predicates=(verb,)))
        for verb, tone in list(tones.items()) * 100
    ]
    # Among five verbs, the common direction would be much of their meaning.
    sizes = replace(SMALL, relations=2, least_updates=30, drops_common_direction=False)
    for weight, is_parted in ((0, False), (1, True)):
        found = fit(corpus, replace(sizes, tone=weight))
        praise, _, criticize, *_ = (found.leading(each) for each, _ in corpus)
        assert (praise != criticize) is is_parted


def test_the_order_of_the_input_does_not_matter(corpus, found):
    again = fit(corpus[::-1])
    assert (again.relations, again.context) == (found.relations, found.context)


def test_each_language_has_its_own_relations_and_a_pair_follows_one(corpus):
    said = Parsed(predicates=("criticar",), nouns=("governo",))
    portuguese = [(observation("Q1", target, lang="pt"), said) for target in ["Q2"] + ["Q9"] * 500]
    found = fit(corpus + portuguese, Hyperparameters(relations=3, epochs=1, least_updates=1))
    assert [each.lang for each in found.relations] == ["en"] * 3 + ["pt"] * 3
    assert found.leading(portuguese[0][0]) >= 3
    assert found.months[TURNING_PAIR, month(0)].weights[:3].sum() == pytest.approx(1)
    assert found.months[("Q1", "Q9"), month(0)].weights[3:].sum() == pytest.approx(1, abs=1e-4)


def test_passages_need_neither_date_nor_nouns_nor_a_predicate():
    corpus = [(observation(date=None), Parsed(predicates=(v,))) for v in ["meet", "sue"] * 250]
    silent = observation()
    found = fit([*corpus, (silent, Parsed())], Hyperparameters(epochs=1, least_updates=1))
    assert found.weights(corpus[0][0]).sum() == pytest.approx(1)
    assert (found.leading(silent), found.months, found.context) == (None, {}, {})


def test_too_few_predicates(corpus):
    with pytest.raises(TooLittleDataError, match=r"need 500 .* there are 499"):
        fit(corpus[:499])


def test_the_loss_is_the_margins_plus_the_penalty():
    sizes, identity = Hyperparameters(), torch.eye(2)
    assert loss(identity, identity, identity, sizes) == 0
    # Each of two examples misses by 2 against each of 15 negatives; 4I - I has the norm 3√2.
    wrong = loss(identity, 2 * identity, identity.flip(0), sizes)
    assert wrong == pytest.approx(2 * 15 * 2 + 0.1 * 3 * 2**0.5)


def test_the_change_rate_is_the_papers():
    usual, now = np.array([0.4, 0.3, 0.2, 0.1]), np.array([0.2, 0.6, 0.2, 0.0])
    rates = change_rates({month(0): now, month(1): usual, month(5): usual, month(7): now})
    assert month(0) not in rates
    assert rates[month(7)] == pytest.approx(0.2 * 0.5 + 0.6 * 1 + 0.2 * 0)


def test_an_archives_dates_count_in_the_weights_but_not_in_the_change_rate():
    usual, odd = np.array([0.5, 0.3, 0.2]), np.array([0.1, 0.1, 0.8])
    months = monthly_weights(
        (observation(date=month(number), date_is_capture=weights is odd), weights)
        for number, weights in [(0, usual), (1, usual), (1, odd), (2, odd)]
    )
    assert [each.change_rate for each in months.values()] == [None, 0, None]
    assert [each.leading for each in months.values()] == [0, 2, 2]


@given(st.lists(st.lists(st.sampled_from("abc"), max_size=4), min_size=1), st.randoms())
def test_bags_give_back_their_known_words(bags, rng):
    rows = np.array(rng.choices(range(len(bags)), k=5))
    items, owners = Bags.of(bags, ["a", "b"], np.eye(2, dtype=np.float32)).take(rows)
    taken = [["ab"[item] for item in items[owners == place]] for place in range(5)]
    assert taken == [[word for word in bags[row] if word != "c"] for row in rows]
