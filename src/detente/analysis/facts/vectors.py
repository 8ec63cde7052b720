"""spaCy's word vectors, made short enough to learn from a few hundred sentences."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from detente.errors import InputError
from detente.models.spacy_pipelines import load_parser
from detente.settings import Settings

SIZE = 64


def word_vectors(words: Sequence[tuple[str, str]], settings: Settings) -> NDArray[np.float32]:
    """A row for each language and word: of length one, or zeros if the word is unknown."""
    table = np.zeros((len(words), SIZE), np.float32)
    for lang in {lang for lang, _ in words}:
        vectors = load_parser(lang, settings=settings).vocab.vectors
        if min(vectors.shape) < SIZE:
            raise InputError(
                f"DETENTE_SPACY_{lang.upper()} names a pipeline with no word vectors; "
                "name one that has them, such as an md or lg."
            )
        short = PCA(SIZE, svd_solver="covariance_eigh").fit_transform(normalize(vectors.data))
        for place, (own, word) in enumerate(words):
            if own == lang and word and (row := vectors.find(key=word)) >= 0:
                table[place] = short[row]
    return np.asarray(normalize(table))
