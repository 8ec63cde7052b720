"""Teaching a sentence classifier with labels that belong to people, and not to sentences."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Classifier(Protocol):
    """It holds all the sentences from the start, and is told which rows to read."""

    def reset(self) -> None:
        """Forget all that was learnt."""

    def learn(self, rows: Indices, targets: Floats) -> None:
        """Go on from where it is, toward these probabilities."""

    def logits(self, rows: Indices) -> Floats: ...


def train(
    model: Classifier, rows: Indices, people: Indices, is_listed: NDArray[np.bool_], *, soft: bool
) -> Iterator[None]:
    """Yield after each round, without end. `people` and `is_listed` say whose each row is.

    Hard labels take every sentence of a listed person to state the fact. Soft ones start from
    there, and then assume only that at least one does: each later round is a step of EM.
    """
    model.reset()
    targets = is_listed.astype(np.float64)
    while True:
        model.learn(rows, targets)
        yield
        if soft:
            targets[is_listed] = posteriors(model.logits(rows[is_listed]), people[is_listed])


def posteriors(logits: Floats, people: Indices) -> Floats:
    """The chance that each sentence states the fact, given that one of its person's does."""
    at_least_one = noisy_or(weight_of_evidence(logits, people))[people]
    chances: Floats = expit(logits) / np.maximum(at_least_one, np.finfo(float).tiny)
    return np.minimum(chances, 1)


def weight_of_evidence(logits: Floats, people: Indices) -> Floats:
    """For each person, minus the log of the chance that no sentence states the fact.

    It orders people as the noisy-or does, and still does so where that has rounded to 1.
    """
    return np.bincount(people, weights=np.logaddexp(0, logits)).astype(np.float64)


def noisy_or(weights: Floats) -> Floats:
    return -np.expm1(-weights)
