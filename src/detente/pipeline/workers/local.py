"""Worker processes on this machine."""

import os
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any, NamedTuple

import loky
import psutil

from detente.errors import ServiceError
from detente.pipeline.workers.pool import ONE_THREAD, Result

_WORKER_BYTES = 1_500_000_000
# loky replaces a worker that has grown by this much; a second language passes its default.
_ROOM_TO_GROW = {"LOKY_MAX_MEMORY_LEAK_SIZE": "6e8"}


def cores() -> int:
    return int(loky.cpu_count(only_physical_cores=True))


def default_workers() -> int:
    """One for each core, as far as free memory goes."""
    return max(1, min(cores(), psutil.virtual_memory().available // _WORKER_BYTES))


class _InFile(NamedTuple):
    path: Path

    def get(self) -> Any:
        return pickle.loads(self.path.read_bytes())


class LocalPool:
    def __init__(self, size: int) -> None:
        self.size, self._folder = size, TemporaryDirectory()
        # Unlike the standard library's pool, loky's does not run the user's script again.
        self._executor = loky.ProcessPoolExecutor(
            size, initializer=_watch, initargs=(os.getpid(),), env=ONE_THREAD | _ROOM_TO_GROW
        )

    def share(self, value: object) -> _InFile:
        with NamedTemporaryFile(dir=self._folder.name, delete=False) as file:
            pickle.dump(value, file)
        return _InFile(Path(file.name))

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        try:
            future: Future[Result] = self._executor.submit(function, *arguments)
        except BrokenExecutor as error:
            raise _death() from error
        return future

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except BrokenExecutor as error:
            raise _death() from error

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._folder.cleanup()


def _death() -> ServiceError:
    return ServiceError(
        "A worker process died, most likely for lack of memory; "
        "run the command again with fewer --workers."
    )


def _watch(parent: int) -> None:
    """A worker must not outlive a build that is killed."""

    def die_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()
