"""Running the compiled tagger."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from detente.models.adapter import Adapter
from detente.models.runtime import compiled_folder, open_session
from detente.models.tagging.windows import Window, Windower
from detente.settings import Settings

_Array = NDArray[np.float32]


class Tags(NamedTuple):
    """The network's `Outputs` for one window, with probabilities in place of logits."""

    window: Window
    roles: _Array
    openings: _Array
    cues: _Array
    sources: _Array
    factuality: _Array


@functools.lru_cache(maxsize=1)
def _load(folder: Path, threads: int) -> tuple[Any, Windower]:
    return open_session(folder, threads), Windower(folder)


class Tagger:
    def __init__(self, adapter: Adapter, *, settings: Settings, threads: int = 1) -> None:
        compiler = "detente.models.tagging.compiling"
        folder = compiled_folder(adapter, settings=settings, compiler=compiler)
        self._session, self._windower = _load(folder, threads)

    def tag(self, text: str) -> Iterator[Tags]:
        """A window a call, so that no score depends on other text."""
        for window in self._windower.windows(text):
            outputs = self._session.run(None, {"ids": np.array([window.ids], np.int64)})
            roles, openings, cues, sources, factuality = (output[0] for output in outputs)
            roles, cues, sources = (softmax(each, axis=-1) for each in (roles, cues, sources))
            yield Tags(window, roles, expit(openings), cues, sources, factuality)
