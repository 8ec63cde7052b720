"""Logistic regression over n-grams, dependency paths and word vectors."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from detente.analysis.facts.features import feature_matrix
from detente.analysis.facts.masking import Masked
from detente.analysis.facts.supervision import Floats, Indices
from detente.settings import Settings


class Logistic:
    def __init__(self, sentences: Sequence[Masked], *, freedom: float, settings: Settings) -> None:
        """`freedom` is the inverse of the L2 penalty."""
        self._matrix = feature_matrix(sentences, settings).astype(np.float64)
        self._freedom = freedom
        self.reset()

    def reset(self) -> None:
        self._model = LogisticRegression(C=self._freedom, warm_start=True, max_iter=500, tol=3e-5)
        self._columns: Indices | None = None

    def learn(self, rows: Indices, targets: Floats) -> None:
        if self._columns is None:
            # A feature of one sentence could only memorise it, and most features are such.
            self._columns = np.flatnonzero(self._matrix[rows].getnnz(axis=0) > 1)
        # A soft label is the same row twice, weighted as a yes and as a no.
        yes, no = targets > 0, targets < 1
        with threadpool_limits(1):  # Sums depend on how they are split, and so would ranks.
            self._model.fit(
                self._matrix[np.r_[rows[yes], rows[no]]][:, self._columns],
                np.r_[np.ones(yes.sum()), np.zeros(no.sum())],
                sample_weight=np.r_[targets[yes], 1 - targets[no]],
            )

    def logits(self, rows: Indices) -> Floats:
        return np.asarray(self._model.decision_function(self._matrix[rows][:, self._columns]))
