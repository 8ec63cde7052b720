"""A larger model's opinions, as targets for a smaller one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from detente.extraction.training.fitting import Epoch, as_probabilities
from detente.models.encoding import Context
from detente.models.runtime import PairClassifier


def taught(teacher: PairClassifier, contexts: Sequence[Context]) -> Epoch:
    return _paired(contexts, teacher.predict(contexts))


def softened(teacher: PairClassifier, pairs: Epoch) -> Epoch:
    """Half each label and half the teacher's view, since many labels could as well be neutral."""
    contexts = [context for context, _ in pairs]
    labels = np.array([as_probabilities(target) for _, target in pairs])
    return _paired(contexts, (labels + teacher.predict(contexts)) / 2)


def _paired(contexts: Sequence[Context], targets: NDArray[np.float64]) -> Epoch:
    return list(zip(contexts, map(tuple, targets.round(3).tolist()), strict=True))
