"""Vectors for verbs and paths that tell friendly from hostile, and the groups that they fall in."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from detente.models.verbs.lexicon import Vectors, unit_rows

_EXTREME_SENTIMENT = 5
# A word is taken to have had this many neutral uses besides, so a rare one has little tone.
_NEUTRAL_USES = 3
_RESTARTS = 10


def with_tone(
    vectors: Vectors, uses: NDArray[np.int64], sentiments: ArrayLike, *, weight: float = 1
) -> Vectors:
    """Add a dimension for the mean sentiment of each row's `uses`, and return to length 1.

    Static vectors put "praise" beside "criticize", as the two keep the same company.
    """
    totals = np.bincount(uses, sentiments, minlength=len(vectors))
    tones = totals / (np.bincount(uses, minlength=len(vectors)) + _NEUTRAL_USES)
    column = weight * tones / _EXTREME_SENTIMENT
    return unit_rows(np.column_stack([unit_rows(vectors), column]).astype(np.float32))


def find_centres(vectors: Vectors, counts: ArrayLike, most: int, *, seed: int) -> Vectors:
    """By k-means, with length 1. There are fewer than `most` if fewer vectors are distinct."""
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    groups = KMeans(min(most, len(np.unique(vectors, axis=0))), n_init=_RESTARTS, random_state=seed)
    # Its sums depend on how many threads share them.
    with threadpool_limits(1):
        return unit_rows(groups.fit(vectors, sample_weight=counts).cluster_centers_)
