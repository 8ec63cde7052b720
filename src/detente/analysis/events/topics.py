"""The logistic-normal topic model, fitted by deterministic EM where its authors sampled.

    beta[t] ~ N(beta[t - 1], tau²)      eta ~ N(alpha + beta, diag(sigma²))
    class ~ softmax(eta)                path ~ phi[class]           phi ~ Dirichlet(b)

Without smoothing, beta is 0. The prior b leans each path towards the class of those like it in
meaning. Each event is weighed against all the other events, never against itself, since most
contexts hold only one or two and would otherwise just confirm their own.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from detente.analysis.events.smoothing import Chains, Matrix, smooth_walk
from detente.analysis.events.table import EventTable
from detente.analysis.syntax.meanings import find_centres, with_tone
from detente.models.verbs.lexicon import antonyms, verb_vectors

_ROUNDS = 30
_PATH_PRIOR = 0.01
# In events. Most paths have too few for their company alone to place them.
_GUESS_WEIGHT = 2.0
_SHARPNESS = 10
_START_VARIANCE = 2.0
_STEP_VARIANCE = 0.02


class Topics(NamedTuple):
    paths: Matrix
    """phi: a row for each path, and a column, summing to 1, for each class."""
    mixes: Matrix
    """theta: a row for each context."""
    events: Matrix
    """For each event, the probability of each class."""
    shares: Matrix
    """Of all events, in each class. The largest class comes first."""


class _Contexts:
    """A Gaussian approximation to the posterior of eta, with the prior's own parameters."""

    def __init__(self, chains: Chains | None, shape: tuple[int, int]) -> None:
        self.chains = chains
        self.eta, self.variance = np.zeros(shape), np.ones(shape)
        self.alpha, self.sigma2 = np.zeros(shape[1]), np.ones(shape[1])

    def update(self, counts: Matrix) -> None:
        """One Newton step, which treats the counts of classes as a noisy sight of eta."""
        expected = counts.sum(axis=1, keepdims=True) * softmax(self.eta, axis=1)
        # The larger of the two keeps the step short where a class has been underrated.
        noise = 1 / np.maximum(expected, counts)
        seen = self.eta + noise * (counts - expected) - self.alpha
        beta = doubt = np.zeros_like(seen)
        if self.chains:
            beta, doubt = smooth_walk(
                self.chains, seen, noise + self.sigma2, start=_START_VARIANCE, step=_STEP_VARIANCE
            )
        trust = self.sigma2 / (self.sigma2 + noise)
        own, left = trust * (seen - beta), self.sigma2 * (1 - trust)
        self.eta = self.alpha + beta + own
        self.variance = left + (1 - trust) ** 2 * doubt
        self.alpha = self.alpha + own.sum(axis=0) / trust.sum(axis=0)
        self.sigma2 = (own**2 + left + trust**2 * doubt).mean(axis=0)


def guess_classes(table: EventTable, lang: str, classes: int, *, seed: int) -> Matrix:
    """For each path, a probability of each class from its words and its tone alone.

    Few paths give fewer classes.
    """
    # A noun that is also a verb counts: the gist of "launch attack on" is in "attack".
    known = antonyms(lang)
    bags = [[word for word in path.text.split() if word in known] for path in table.paths]
    words = sorted({word for bag in bags for word in bag})
    rows = dict(zip(words, verb_vectors(words, lang), strict=True))
    meanings = np.array([np.mean([rows[word] for word in bag], axis=0) for bag in bags])
    vectors = with_tone(meanings, table.path_of, table.sentiments)
    # The root keeps "say", "have" and "make" from taking most of the classes.
    centres = find_centres(vectors, np.sqrt(np.bincount(table.path_of)), classes, seed=seed)
    guess: Matrix = softmax(_SHARPNESS * (vectors @ centres.T).astype(float), axis=1)
    return guess


def fit_topics(table: EventTable, guess: Matrix, *, smooth: bool) -> Topics:
    """`guess` holds, for each path, a first probability of each class."""
    contexts, paths = table.context_of, table.path_of
    by_context, by_path = _summing(contexts), _summing(paths)
    state = _Contexts(table.chains() if smooth else None, (len(table.contexts), guess.shape[1]))
    prior, events = _PATH_PRIOR + _GUESS_WEIGHT * guess, guess[paths]
    for _ in range(_ROUNDS):
        state.update(by_context @ events)
        own_pull = state.variance[contexts] * (events - softmax(state.eta, axis=1)[contexts])
        counts = by_path @ events + prior
        phi = (counts[paths] - events) / (counts.sum(axis=0) - events)
        events = softmax(state.eta[contexts] - own_pull + np.log(phi), axis=1)
    order = np.argsort(-events.sum(axis=0), kind="stable")
    events = events[:, order]
    counts = by_path @ events + prior[:, order]
    mixes = softmax(state.eta[:, order], axis=1)
    return Topics(counts / counts.sum(axis=0), mixes, events, events.mean(axis=0))


def _summing(groups: NDArray[np.int64]) -> csr_array:
    """The matrix that sums events by group."""
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
