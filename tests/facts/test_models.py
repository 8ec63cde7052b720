import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from benchmarks.facts.scoring import Gold
from detente.analysis.facts.masking import mask
from detente.analysis.facts.ranking import RECIPES, numbered, rank
from detente.analysis.facts.supervision import noisy_or, posteriors, train, weight_of_evidence
from detente.records import Person
from detente.settings import Settings
from tests.facts.valdoria import BYSTANDERS, LISTED, UNLISTED, headlines, sentence

SETTINGS = Settings.from_environment()


@pytest.fixture(scope="module")
def news():
    names = [name for name in (*LISTED, *UNLISTED, *BYSTANDERS) for _ in range(2)]
    sentences = [sentence(row["title"], name) for row, name in zip(headlines(), names, strict=True)]
    return sentences, mask(sentences, settings=SETTINGS), np.isin(names, LISTED)


@given(st.lists(st.floats(-6, 6), min_size=1, max_size=5))
def test_the_e_step_and_the_noisy_or_agree_with_a_sum_over_all_labellings(values):
    logits, owners = np.array(values), np.zeros(len(values), np.intp)
    labellings = np.array(list(itertools.product((0, 1), repeat=len(values))))[1:]
    chances = np.where(labellings, expit(logits), expit(-logits)).prod(axis=1)
    assert noisy_or(weight_of_evidence(logits, owners)) == pytest.approx(chances.sum())
    assert posteriors(logits, owners) == pytest.approx(chances @ labellings / chances.sum())


def test_people_whose_noisy_or_rounds_to_one_are_still_told_apart():
    weights = weight_of_evidence(np.array([50.0, 50.0, 50.0]), np.array([0, 1, 1]))
    assert list(noisy_or(weights)) == [1, 1]
    assert weights[1] > weights[0]


def test_no_classifier_sees_a_name():
    named = sentence("Police say Ana Lobo shot Rui Vaz", "Rui Vaz")
    both = replace(named, names=((11, 19), (25, 32)), own=(1,))
    (masked,) = mask([both], settings=SETTINGS)
    assert masked.words == ("police", "say", "PERSON", "shot", "TARGET")
    paths = {tuple((step.edge, step.lemma) for step in path) for path in masked.paths}
    assert (("↑dobj", "shoot"), ("↓nsubj", "PERSON")) in paths


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=lambda r: f"{r.model}-{r.labels}")
def test_each_model_ranks_those_who_resigned_first(news, recipe):
    sentences, masked, is_listed = news
    recipe = recipe._replace(rounds=2 if recipe.labels == "soft" else 1)
    ranked = rank(sentences, is_listed, recipe.classifier(masked, SETTINGS), recipe, lambda _: None)
    assert len(ranked) == len(UNLISTED) + len(BYSTANDERS)
    assert {each.person.name for each in ranked[: len(UNLISTED)]} == set(UNLISTED)
    assert all("resigned" in each.best[0][1].text for each in ranked[: len(UNLISTED)])


def test_em_lets_go_of_what_else_the_listed_did(news):
    sentences, masked, is_listed = news
    model = RECIPES["logistic", "soft"].classifier(masked, SETTINGS)
    rows, (_, owners) = np.arange(len(sentences)), numbered([each.person for each in sentences])
    rounds = train(model, rows, owners, is_listed, soft=True)
    hard, *_, soft = (expit(model.logits(rows[:2])) for _ in itertools.islice(rounds, 10))
    assert soft[1] < hard[1] / 3
    assert soft[0] > 0.5


def test_the_benchmark_counts_the_missed_and_leaves_out_the_known():
    ana, rui, eva, gil = map(Person, ("Ana Lobo", "Rui Vaz", "Eva Maria Reis", "Gil Paz"))
    gold = Gold([[ana], [rui], [eva], [Person("Eva Reis")], [gil]], known=[ana])
    score = gold.score({ana: 9, rui: 3, Person("Ivo Sá"): 2, Person("Eva Reis"): 1})
    assert gold.count == 3
    assert score == pytest.approx(((1 + 2 / 3) / 3, 2 / 3))
