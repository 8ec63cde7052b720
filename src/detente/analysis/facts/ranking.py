"""Ranking the people who are not on a list by what their sentences say."""

import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from detente.analysis.facts.logistic import Logistic
from detente.analysis.facts.masking import Masked
from detente.analysis.facts.supervision import (
    Classifier,
    Floats,
    Indices,
    noisy_or,
    train,
    weight_of_evidence,
)
from detente.records import FactCandidate, PersonSentence
from detente.settings import Settings

Model = Literal["logistic", "cnn"]
Labels = Literal["soft", "hard"]
Key = TypeVar("Key", bound=Hashable)

FOLDS = 4
BEST_SENTENCES = 3


class Recipe(NamedTuple):
    model: Model
    labels: Labels
    strength: float
    """The inverse of the regression's penalty, or the network's learning rate."""
    rounds: int

    def classifier(self, sentences: Sequence[Masked], settings: Settings) -> Classifier:
        if self.model == "logistic":
            return Logistic(sentences, freedom=self.strength, settings=settings)
        from detente.analysis.facts.cnn import Cnn  # It loads PyTorch.

        return Cnn(sentences, rate=self.strength, settings=settings)


RECIPES = {
    (recipe.model, recipe.labels): recipe
    for recipe in (
        Recipe("logistic", "soft", 0.3, 16),
        Recipe("logistic", "hard", 1.0, 1),
        Recipe("cnn", "soft", 0.02, 10),
        Recipe("cnn", "hard", 0.02, 10),
    )
}
"""Each as it did best on the development data of `benchmarks.facts`."""


def numbered(keys: Sequence[Key]) -> tuple[list[Key], Indices]:
    """The distinct keys, and each key's place among them."""
    numbers: dict[Key, int] = {}
    places = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
    return list(numbers), places


def rank(
    sentences: Sequence[PersonSentence],
    is_listed: NDArray[np.bool_],
    model: Classifier,
    recipe: Recipe,
    on_fold: Callable[[int], None],
) -> list[FactCandidate]:
    """All who are not listed, of whom there must be two, likeliest first."""
    people, owners = numbered([each.person for each in sentences])
    logits = _held_out_logits(model, recipe, owners, is_listed, on_fold)
    weights = weight_of_evidence(logits, owners)
    rows = sorted(np.flatnonzero(~is_listed).tolist(), key=lambda row: (owners[row], -logits[row]))
    ranked = []
    for owner, group in itertools.groupby(rows, key=lambda row: owners[row]):
        own = list(group)
        candidate = FactCandidate(
            person=people[owner],
            score=float(noisy_or(weights[owner])),
            sentences=len(own),
            best=tuple((float(expit(logits[row])), sentences[row]) for row in own[:BEST_SENTENCES]),
        )
        ranked.append((weights[owner], candidate))
    return [candidate for _, candidate in sorted(ranked, key=lambda each: -each[0])]


def _held_out_logits(
    model: Classifier,
    recipe: Recipe,
    owners: Indices,
    is_listed: NDArray[np.bool_],
    on_fold: Callable[[int], None],
) -> Floats:
    """Training takes everyone off the list for a no, the very people sought among them.

    So each is scored by a model that was trained without them.
    """
    folds = np.full(len(owners), -1)
    folds[~is_listed] = np.unique(owners[~is_listed], return_inverse=True)[1] % FOLDS
    logits = np.zeros(len(owners))
    for fold in range(folds.max() + 1):
        on_fold(fold)
        rows, held = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        rounds = train(model, rows, owners[rows], is_listed[rows], soft=recipe.labels == "soft")
        for _ in range(recipe.rounds):
            next(rounds)
        logits[held] = model.logits(held)
    return logits
