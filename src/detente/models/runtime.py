"""Running a compiled adapter."""

import functools
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from detente.errors import ServiceError
from detente.models.adapter import Adapter, Label
from detente.models.cache import cached_folder
from detente.models.encoding import Context, Encoded, Encoder
from detente.models.hub import fetch_base_model
from detente.settings import Settings

GRAPH = "model.onnx"
# Raise this when compiling changes, so that no one keeps a stale graph.
_COMPILER_VERSION = 2
# More tokens a call would push the activations out of the processor's cache.
_TOKENS_PER_CALL = 256


def compiled_folder(
    adapter: Adapter, *, settings: Settings, compiler: str = "detente.models.compiling"
) -> Path:
    """Where the adapter lies compiled; the first call downloads its base and compiles it."""

    def compile_into(folder: Path) -> None:
        base_folder = fetch_base_model(adapter.base, settings=settings)
        arguments = map(str, (base_folder, adapter.weights, folder))
        command = [sys.executable, "-m", compiler, *arguments]
        child = subprocess.run(command, capture_output=True, text=True, check=False)
        if child.returncode:
            cause = child.stderr.strip().splitlines()[-1:] or [f"status {child.returncode}"]
            raise ServiceError(f"Cannot compile the model in {adapter.folder}: {cause[0]}")

    name = f"{adapter.digest}-{_COMPILER_VERSION}"
    return cached_folder(settings.cache / "compiled" / name, compile_into)


@functools.lru_cache(maxsize=1)
def _load(folder: Path, threads: int) -> tuple[Any, Encoder]:
    return open_session(folder, threads), Encoder(folder)


def open_session(folder: Path, threads: int) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Threads that spin between calls would take the cores from spaCy, and from other programs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers = ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(folder / GRAPH, options, providers)


class PairClassifier:
    """Probabilities of each `Label` for a pair, the same whatever it is batched with."""

    def __init__(self, adapter: Adapter, *, settings: Settings, threads: int = 1) -> None:
        self._session, self._encoder = _load(compiled_folder(adapter, settings=settings), threads)

    def predict(self, contexts: Sequence[Context]) -> NDArray[np.float64]:
        encoded = self._encoder.encode(contexts)
        # Pairs of one length need no padding, which would cost time and move the last digits.
        by_length = defaultdict(list)
        for pair in dict.fromkeys(encoded):
            by_length[len(pair.ids)].append(pair)
        logits: dict[Encoded, NDArray[np.float32]] = {}
        for length, pairs in by_length.items():
            size = max(1, _TOKENS_PER_CALL // length)
            for batch in (pairs[i : i + size] for i in range(0, len(pairs), size)):
                ids, slots = (np.array(part, np.int64) for part in zip(*batch, strict=True))
                (rows,) = self._session.run(None, {"ids": ids, "slots": slots})
                logits.update(zip(batch, rows, strict=True))
        odds = np.exp(np.array([logits[p] for p in encoded], np.float64).reshape(-1, len(Label)))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds
