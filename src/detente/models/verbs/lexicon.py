"""Reading the bundled tables of verbs; `making.py` says why they are bundled."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TABLES = Path(__file__).parent / "tables"
DIMENSIONS = 96

Vectors = NDArray[np.float32]


@functools.cache
def antonyms(lang: str) -> Mapping[str, str]:
    """Every known verb, with its antonym or an empty string."""
    lines = (TABLES / f"{lang}.tsv").read_text(encoding="utf-8").splitlines()
    return {verb: antonym for verb, _, antonym in (line.partition("\t") for line in lines)}


def verb_vectors(verbs: Sequence[str], lang: str) -> Vectors:
    """A row of length 1 for each of these known verbs."""
    rows = {verb: row for row, verb in enumerate(antonyms(lang))}
    table = np.load(TABLES / f"{lang}.npy")
    return unit_rows(table[[rows[verb] for verb in verbs]].astype(np.float32))


def principal_components(vectors: Vectors) -> Vectors:
    """The same rows, centred, in `DIMENSIONS` dimensions and with length 1."""
    centred = unit_rows(vectors)
    centred -= centred.mean(axis=0) if len(centred) else 0
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1]
    return unit_rows(centred @ axes[:, :DIMENSIONS])


def unit_rows(vectors: Vectors) -> Vectors:
    """A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Vectors = vectors / np.maximum(lengths, np.finfo(np.float32).tiny)
    return scaled
