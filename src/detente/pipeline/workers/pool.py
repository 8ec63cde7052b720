"""What a set of worker processes must offer, and what runs inside each of them."""

import functools
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from detente.news.entries import Chunk
from detente.pipeline.extractor import Extractor
from detente.processes import take_over_process
from detente.records import Article

Result = TypeVar("Result")
Task = Callable[[Extractor, list[Article]], Result]

# Every core has a worker already, so libraries must not start threads of their own.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Shared(Protocol):
    """A large value that is sent once, and not with each chunk."""

    def get(self) -> Any: ...

    def __hash__(self) -> int: ...


class Pool(Protocol):
    @property
    def size(self) -> int: ...

    def share(self, value: object) -> Shared: ...

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]: ...

    def result(self, future: Future[Result]) -> Result:
        """A worker's death is a `ServiceError`."""

    def close(self) -> None: ...


def warm_up(setup: Shared, lang: str) -> None:
    _extractor(setup).load(lang)


def work(task: Task[Result], chunk: Chunk, setup: Shared, census: Shared) -> Result:
    return task(_extractor(setup).counting_on(_census(census)), chunk.articles())


@functools.lru_cache(maxsize=1)
def _extractor(setup: Shared) -> Extractor:
    take_over_process()
    return Extractor(setup.get())


@functools.lru_cache(maxsize=1)
def _census(census: Shared) -> Any:
    return census.get()
