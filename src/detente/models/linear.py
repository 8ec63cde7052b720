"""A linear model over named features, which are hashed so that it needs no vocabulary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from sklearn.feature_extraction import FeatureHasher

Features = Sequence[str]


def hashed(rows: Iterable[Features]) -> Any:
    """A sparse matrix of counts."""
    return FeatureHasher(2**16, input_type="string", alternate_sign=False).transform(rows)


@dataclass(frozen=True)
class LinearModel:
    weights: NDArray[np.float16]
    bias: NDArray[np.float16]

    @classmethod
    def from_fit(cls, weights: NDArray[np.float64], bias: float) -> Self:
        return cls(weights.astype(np.float16), np.array([bias], np.float16))

    @classmethod
    def from_disk(cls, path: Path) -> Self:
        return cls(**load_file(path))

    def to_disk(self, path: Path) -> None:
        save_file({"weights": self.weights, "bias": self.bias}, path)

    def log_odds(self, rows: Sequence[Features]) -> NDArray[np.float64]:
        if not rows:
            return np.empty(0)
        return np.asarray(hashed(rows) @ self.weights.astype(np.float64) + self.bias)
