"""What the logistic regression reads in a sentence."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from detente.analysis.facts.masking import TARGET, Masked
from detente.analysis.facts.vectors import word_vectors
from detente.settings import Settings

_LONGEST_NGRAM = 3
_NEAR = 5
# An n-gram away from the target is as likely to be about someone else, so it weighs less.
_FAR_WEIGHT = 0.4
_MEANING_WEIGHT = 1.5


def feature_matrix(sentences: Sequence[Masked], settings: Settings) -> csr_matrix:
    counter = CountVectorizer(analyzer=_features, binary=True, dtype=np.float32)
    present = counter.fit_transform(sentences)
    weights = [1 if TARGET in name else _FAR_WEIGHT for name in counter.get_feature_names_out()]
    blocks = [present.multiply(np.array(weights, np.float32)), _meanings(sentences, settings)]
    return hstack(blocks, format="csr")


def _features(sentence: Masked) -> Iterator[str]:
    yield from _ngrams(sentence.words)
    for path in sentence.paths:
        # In full, and in forms that more sentences share.
        yield TARGET + "".join(f"{step.edge}:{step.lemma}" for step in path)
        yield TARGET + "".join(f"{step.edge}:{step.pos}" for step in path)
        yield TARGET + "".join(step.edge for step in path) + f":{path[-1].lemma}"
        yield f"{TARGET}↔{path[-1].lemma}"


def _ngrams(words: Sequence[str]) -> Iterator[str]:
    """With the words on each side of the target, at any distance up to `_NEAR`."""
    for start, word in enumerate(words):
        for end in range(start + 1, min(start + _LONGEST_NGRAM, len(words)) + 1):
            yield " ".join(words[start:end])
        if word == TARGET:
            yield from (f"{near} … {TARGET}" for near in words[max(start - _NEAR, 0) : start])
            yield from (f"{TARGET} … {near}" for near in words[start + 1 : start + 1 + _NEAR])


def _meanings(sentences: Sequence[Masked], settings: Settings) -> csr_matrix:
    """The mean word vector of each region, by which "slain" profits from what "killed" taught."""
    regions = [
        [(each.lang, word) for word in region] for each in sentences for region in _regions(each)
    ]
    words = sorted({word for region in regions for word in region})
    counts = CountVectorizer(analyzer=list, vocabulary=words, binary=True, dtype=np.float32)
    means = normalize(counts.transform(regions) @ word_vectors(words, settings))
    return csr_matrix(_MEANING_WEIGHT * means.reshape(len(sentences), -1))


def _regions(sentence: Masked) -> list[Sequence[str]]:
    words, paths, start = sentence.words, sentence.paths, sentence.words.index(TARGET)
    heads = (path for path in paths if len(path) < 3 and path[-1].edge.startswith("↑"))
    return [
        [path[-1].lemma for path in heads],
        [path[-1].lemma for path in paths],
        words[max(start - _NEAR, 0) : start],
        words[start + 1 : start + 1 + _NEAR],
        words,
    ]
