"""The logistic-normal topic model, fitted by deterministic EM where its authors sampled.

    beta[t] ~ N(beta[t - 1], tau²)      eta ~ N(alpha + beta, diag(sigma²))
    class ~ softmax(eta)                path ~ phi[class]           phi ~ Dirichlet(b)

Without smoothing, beta is 0. Each event is weighed against all the other events, never against
itself, since most contexts hold only one or two and would otherwise just confirm their own.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from detente.analysis.events.smoothing import Chains, Matrix, smooth_walk
from detente.analysis.events.table import EventTable
from detente.models.verbs.lexicon import verb_vectors

_ROUNDS = 60
_PATH_PRIOR = 0.05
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


def guess_classes(table: EventTable, lang: str, classes: int) -> Matrix:
    """Where to start: paths whose verbs are alike share a class. Few verbs give fewer classes."""
    from sklearn.cluster import KMeans

    verbs = [table.paths[place].verb for place in table.path_of]
    distinct, verb_of, counts = np.unique(verbs, return_inverse=True, return_counts=True)
    clusters = KMeans(min(classes, len(distinct)), n_init=4, random_state=0)
    labels = clusters.fit_predict(verb_vectors(distinct.tolist(), lang), sample_weight=counts)
    guess: Matrix = np.eye(clusters.n_clusters)[labels[verb_of]]
    return guess


def fit_topics(table: EventTable, guess: Matrix, *, smooth: bool) -> Topics:
    """`guess` holds, for each event, a first probability of each class."""
    contexts, paths = table.context_of, table.path_of
    by_context, by_path = _summing(contexts), _summing(paths)
    state = _Contexts(table.chains() if smooth else None, (len(table.contexts), guess.shape[1]))
    events = guess
    for _ in range(_ROUNDS):
        state.update(by_context @ events)
        own_pull = state.variance[contexts] * (events - softmax(state.eta, axis=1)[contexts])
        counts = by_path @ events + _PATH_PRIOR
        phi = (counts[paths] - events) / (counts.sum(axis=0) - events)
        events = softmax(state.eta[contexts] - own_pull + np.log(phi), axis=1)
    order = np.argsort(-events.sum(axis=0), kind="stable")
    events = events[:, order]
    counts = by_path @ events + _PATH_PRIOR
    mixes = softmax(state.eta[:, order], axis=1)
    return Topics(counts / counts.sum(axis=0), mixes, events, events.mean(axis=0))


def _summing(groups: NDArray[np.int64]) -> csr_array:
    """The matrix that sums events by group."""
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
