"""Running an adapter: compiled to int8 on the processor, or as it is on a GPU."""

import functools
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from detente.errors import ServiceError
from detente.models.adapter import Adapter, Label
from detente.models.cache import cached_folder
from detente.models.devices import CPU, chosen_device, load_on_device
from detente.models.encoding import Context, Encoded, Encoder, batches_of_one_length
from detente.models.hub import fetch_base_model
from detente.settings import Settings

GRAPH = "model.onnx"
PRUNED_GRAPH = "pruned.onnx"
# Raise this when compiling changes, so that no one keeps a stale graph.
_COMPILER_VERSION = 3
# More tokens a call would push the activations out of the processor's cache.
_TOKENS_PER_CALL = 512
_TOKENS_PER_GPU_CALL = 2_048
# By `Label`. Below these, the whole network often disagrees on the label, or on storing a stance.
_SURE = np.array([0.6, 0.7, 0.7, 0.7, 0.7])

_Run = Callable[[NDArray[np.int64], NDArray[np.int64]], NDArray[np.float32]]


def compiled_folder(
    adapter: Adapter, *, settings: Settings, compiler: str = "detente.models.compiling"
) -> Path:
    """Where the adapter lies compiled; the first call downloads its base and compiles it."""

    def compile_into(folder: Path) -> None:
        base_folder = fetch_base_model(adapter.base, settings=settings)
        arguments = map(str, (base_folder, adapter.folder, folder))
        command = [sys.executable, "-m", compiler, *arguments]
        child = subprocess.run(command, capture_output=True, text=True, check=False)
        if child.returncode:
            cause = child.stderr.strip().splitlines()[-1:] or [f"status {child.returncode}"]
            raise ServiceError(f"Cannot compile the model in {adapter.folder}: {cause[0]}")

    name = f"{adapter.digest}-{_COMPILER_VERSION}"
    return cached_folder(settings.cache / "compiled" / name, compile_into)


def open_session(folder: Path, threads: int, graph: str = GRAPH) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Threads that spin between calls would take the cores from spaCy, and from other programs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(folder / graph, options, ["CPUExecutionProvider"])


@functools.lru_cache(maxsize=1)
def _load(folder: Path, threads: int) -> tuple[list[_Run], Encoder]:
    graphs = [graph for graph in (PRUNED_GRAPH, GRAPH) if (folder / graph).exists()]
    sessions = (open_session(folder, threads, graph) for graph in graphs)
    return [functools.partial(_run_session, session) for session in sessions], Encoder(folder)


def _run_session(session: Any, ids: NDArray[np.int64], slots: NDArray[np.int64]) -> Any:
    return session.run(None, {"ids": ids, "slots": slots})[0]


class PairClassifier:
    """Probabilities of each `Label` for a pair, the same whatever it is batched with.

    Where an adapter has a pruned network, the whole one reads only the pairs that it is unsure of.
    """

    def __init__(self, adapter: Adapter, *, settings: Settings, threads: int = 1) -> None:
        if (device := chosen_device(settings)) == CPU:
            self._tokens = _TOKENS_PER_CALL
            self._runs, self._encoder = _load(compiled_folder(adapter, settings=settings), threads)
        else:
            base_folder = fetch_base_model(adapter.base, settings=settings)
            self._tokens, self._encoder = _TOKENS_PER_GPU_CALL, Encoder(base_folder)
            self._runs = [load_on_device(base_folder, adapter.folder, device, tokens=self._tokens)]

    def predict(self, contexts: Sequence[Context]) -> NDArray[np.float64]:
        unsure = encoded = self._encoder.encode(contexts)
        odds: dict[Encoded, NDArray[np.float64]] = {}
        for run in self._runs:
            for batch in batches_of_one_length(unsure, self._tokens):
                ids, slots = (np.array(part, np.int64) for part in zip(*batch, strict=True))
                rows = np.exp(run(ids, slots), dtype=np.float64)
                odds.update(zip(batch, rows / rows.sum(axis=1, keepdims=True), strict=True))
            unsure = [pair for pair in unsure if (odds[pair] < _SURE).all()]
        return np.array([odds[pair] for pair in encoded]).reshape(-1, len(Label))
