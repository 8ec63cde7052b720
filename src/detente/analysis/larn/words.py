"""The words that tell a reader what a relation is, and what it is about for one pair."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from detente.analysis.larn.examples import Bags, Examples, Indices
from detente.analysis.larn.results import ContextWord
from detente.analysis.observations import Dyad
from detente.models.verbs.lexicon import Vectors

_DESCRIPTORS = 5
_COMMON_WORDS = 500
# In a small corpus the 500th word is rare, and would be a misleading name for a relation.
_LEAST_SHARE = 0.001
_CONTEXT_WORDS = 10


def descriptors(relations: Vectors, bags: Bags) -> list[tuple[str, ...]]:
    """For each relation, its nearest neighbours among the commonest words."""
    counts = np.bincount(bags.items)
    common = np.argsort(-counts, kind="stable")[:_COMMON_WORDS]
    common = common[counts[common] >= _LEAST_SHARE * counts.sum()]
    nearest = np.argsort(-relations @ bags.vectors[common].T, kind="stable")[:, :_DESCRIPTORS]
    return [tuple(bags.words[word] for word in row) for row in common[nearest]]


def context_words(
    examples: Examples, leading: Indices, attention: NDArray[np.float32]
) -> dict[tuple[Dyad, int], tuple[ContextWord, ...]]:
    """The nouns of the pair's passages that the relation leads, by mean attention × log count."""
    nouns = examples.nouns
    items, owners = nouns.take(np.arange(len(leading)))
    _, first, groups, counts = np.unique(
        np.stack([examples.pairs[owners], leading[owners], items], axis=1),
        axis=0, return_index=True, return_inverse=True, return_counts=True,
    )  # fmt: skip
    scores = np.bincount(groups, attention) / counts * np.log(counts)
    ranked: dict[tuple[Dyad, int], list[ContextWord]] = defaultdict(list)
    for group in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]:
        owner, word = owners[first[group]], nouns.words[items[first[group]]]
        key = examples.observations[owner].pair, int(leading[owner])
        ranked[key].append(ContextWord(word, float(scores[group])))
    return {
        key: tuple(
            ContextWord(word, score / words[0].score) for word, score in words[:_CONTEXT_WORDS]
        )
        for key, words in ranked.items()
    }
