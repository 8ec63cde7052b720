import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.analysis.events.fitting import fit_event_classes
from detente.analysis.events.smoothing import Chains, smooth_walk
from detente.analysis.events.table import tabulate
from detente.analysis.events.topics import fit_topics
from detente.analysis.observations import TooLittleDataError
from detente.analysis.syntax.parsing import Parsed
from detente.analysis.syntax.paths import VerbPath
from tests.analysis.samples import month, observation

# Word vectors would put "strike deal with" among the attacks; only its company says otherwise.
CLASSES = {
    "war": ["attack", "bomb", "strike", "invade"],
    "talks": ["meet with", "visit", "invite", "strike deal with"],
    "blame": ["accuse", "condemn", "criticize", "denounce"],
}
TURNING_MONTH = 12


def event(source, target, path, *, is_reversed=False, **fields):
    said = Parsed(path=VerbPath(path.split()[0], path), is_reversed=is_reversed)
    return observation(source, target, **fields), said


def usual_class(pair, number):
    return list(CLASSES)[(pair + (number >= TURNING_MONTH)) % 3]


def planted(events_a_month, *, usual_share):
    """Each of 15 pairs keeps mostly to one class for a year, and then to another."""
    rng = random.Random(0)
    for pair in range(15):
        for number in range(24):
            for _ in range(events_a_month):
                is_usual = rng.random() < usual_share
                kind = usual_class(pair, number) if is_usual else rng.choice(list(CLASSES))
                yield event("Q0", f"P{pair}", rng.choice(CLASSES[kind]), date=month(number))


def fit(corpus, **options):
    return fit_event_classes(*zip(*corpus, strict=True), **{"classes": 3} | options)


def top_paths(found):
    return [sorted(top.path for top in each.paths[:4]) for each in found.classes]


def share_of_months_right(found):
    names = [
        max(CLASSES, key=lambda name: len({*CLASSES[name]} & {*top})) for top in top_paths(found)
    ]
    return np.mean(
        [
            names[found.months[("Q0", f"P{pair}"), month(number)].leading]
            == usual_class(pair, number)
            for pair in range(15)
            for number in range(24)
        ]
    )


@pytest.mark.parametrize("smooth", [True, False])
def test_it_finds_the_planted_classes_and_each_months_own(smooth):
    found = fit(planted(8, usual_share=0.9), smooth=smooth)
    assert sorted(top_paths(found)) == sorted(map(sorted, CLASSES.values()))
    assert share_of_months_right(found) > 0.95


def test_it_finds_them_from_a_random_start_too():
    table = tabulate(list(planted(8, usual_share=0.9)))
    guess = np.random.default_rng(0).dirichlet(np.ones(3), size=len(table.paths))
    best = fit_topics(table, guess, smooth=True).paths.argmax(axis=1)
    groups = [
        [path.text for path, k in zip(table.paths, best, strict=True) if k == n] for n in range(3)
    ]
    assert sorted(map(sorted, groups)) == sorted(map(sorted, CLASSES.values()))


def test_smoothing_sees_through_thin_noisy_months():
    corpus = list(planted(2, usual_share=0.7))
    smoothed, apart = (share_of_months_right(fit(corpus, smooth=s)) for s in (True, False))
    assert smoothed > apart + 0.05


def test_the_order_of_the_input_does_not_matter():
    corpus = list(planted(1, usual_share=0.9))
    assert fit(corpus).classes == fit(corpus[::-1]).classes


def test_an_event_runs_from_who_acts_and_needs_no_date():
    passive = event("Q7", "Q8", "attack", is_reversed=True)
    undated = event("Q7", "Q8", "attack", date=None)
    found = fit([*planted(1, usual_share=0.9), passive, undated])
    assert [dyad for dyad, _ in found.months if "Q7" in dyad] == [("Q8", "Q7")]
    kind = found.classes[found.passages[undated[0].passage, ("Q7", "Q8")]]
    assert {top.path for top in kind.paths[:4]} == set(CLASSES["war"])


def test_each_language_has_its_own_classes_and_few_verbs_give_few():
    portuguese = [event("Q7", "Q8", path, lang="pt") for path in ["acusar", "visitar"] * 150]
    found = fit([*planted(1, usual_share=0.9), *portuguese])
    assert [each.lang for each in found.classes] == ["en"] * 3 + ["pt"] * 2
    assert found.months[("Q7", "Q8"), month(0)].mix[3:].sum() == pytest.approx(1)


def test_rare_paths_stand_together_as_their_outline():
    found = fit([event("Q1", "Q2", f"sell item{number} to") for number in range(300)])
    assert [top.path for each in found.classes for top in each.paths] == ["sell …"]


def test_a_rare_verb_does_not_count_towards_enough_data():
    with pytest.raises(TooLittleDataError, match=r"need 300 .* there are 299"):
        fit([event("Q1", "Q2", path) for path in ["meet with"] * 299 + ["sue"] * 2])


@given(
    st.lists(
        st.tuples(st.booleans(), st.integers(1, 9), st.floats(-3, 3), st.floats(0.1, 5)),
        min_size=1,
        max_size=8,
    )
)
def test_the_smoother_is_the_exact_posterior(rows):
    starts, gaps, seen, noise = map(np.array, zip(*rows, strict=True))
    chain = np.cumsum(starts)
    first = np.searchsorted(chain, chain)
    time = np.cumsum(gaps) - np.cumsum(gaps)[first]
    prior = (chain[:, None] == chain) * (2 + 0.3 * np.minimum.outer(time, time))
    gain = prior @ np.linalg.inv(prior + np.diag(noise))
    chains = Chains(np.arange(len(rows)) - first, gaps)
    mean, variance = smooth_walk(chains, seen[:, None], noise[:, None], start=2, step=0.3)
    assert mean[:, 0] == pytest.approx(gain @ seen, abs=1e-8)
    assert variance[:, 0] == pytest.approx(np.diag(prior - gain @ prior))
