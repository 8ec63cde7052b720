"""Logistic regression over n-grams and dependency paths."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from detente.analysis.facts.masking import TARGET, Masked
from detente.analysis.facts.supervision import Floats, Indices

_LONGEST_NGRAM = 3
_NEAR = 5


def ngram_features(sentence: Masked) -> Iterator[str]:
    """The n-grams, and the words on each side of the target."""
    words = sentence.words
    for start, word in enumerate(words):
        for end in range(start + 1, min(start + _LONGEST_NGRAM, len(words)) + 1):
            yield " ".join(words[start:end])
        if word == TARGET:
            yield from (f"{near} … {TARGET}" for near in words[max(start - _NEAR, 0) : start])
            yield from (f"{TARGET} … {near}" for near in words[start + 1 : start + 1 + _NEAR])


def path_features(sentence: Masked) -> Iterator[str]:
    """Each path from the target, in full and in forms that more sentences share."""
    for path in sentence.paths:
        edges = "".join(step.edge for step in path)
        yield "".join(f"{step.edge}:{step.lemma}" for step in path)
        yield "".join(f"{step.edge}:{step.pos}" for step in path)
        yield f"{edges}:{path[-1].lemma}"
        yield f"↔{path[-1].lemma}"


def all_features(sentence: Masked) -> list[str]:
    return [*ngram_features(sentence), *path_features(sentence)]


class Logistic:
    def __init__(
        self,
        sentences: Sequence[Masked],
        *,
        freedom: float,
        features: Callable[[Masked], object] = all_features,
    ) -> None:
        """`freedom` is the inverse of the L2 penalty."""
        self._matrix = CountVectorizer(analyzer=features, binary=True, dtype=float).fit_transform(
            sentences
        )
        self._freedom = freedom
        self.reset()

    def reset(self) -> None:
        self._model = LogisticRegression(C=self._freedom, warm_start=True, max_iter=500)
        self._columns: Indices | None = None

    def learn(self, rows: Indices, targets: Floats) -> None:
        if self._columns is None:
            # A feature of one sentence could only memorise it, and most features are such.
            self._columns = np.flatnonzero(self._matrix[rows].getnnz(axis=0) > 1)
        # A soft label is the same row twice, weighted as a yes and as a no.
        yes, no = targets > 0, targets < 1
        self._model.fit(
            self._matrix[np.r_[rows[yes], rows[no]]][:, self._columns],
            np.r_[np.ones(yes.sum()), np.zeros(no.sum())],
            sample_weight=np.r_[targets[yes], 1 - targets[no]],
        )

    def logits(self, rows: Indices) -> Floats:
        return np.asarray(self._model.decision_function(self._matrix[rows][:, self._columns]))
