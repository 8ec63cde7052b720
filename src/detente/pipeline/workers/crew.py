"""The workers of one command, who load their models once for all its passes."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from functools import cached_property
from typing import Self

from detente.errors import InputError
from detente.linking.census import Census
from detente.news.entries import Chunk
from detente.pipeline.extractor import Extractor, Setup
from detente.pipeline.workers.local import LocalPool, cores, default_workers
from detente.pipeline.workers.pool import Pool, Result, Task, warm_up, work

# With less text than this each, workers would take longer to start than they save.
CHARACTERS_PER_WORKER = 50_000
_CHUNKS_AHEAD_PER_WORKER = 3


class Crew:
    """It works in this process until `hire` finds enough to do for more."""

    def __init__(self, setup: Setup, *, workers: int | None = None, ray: str | None = None) -> None:
        self.setup, self._wanted = setup, workers
        self._pool: Pool | None = _join_cluster(ray, workers) if ray else None
        self._is_hired = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()

    @property
    def size(self) -> int:
        return self._pool.size if self._pool else 1

    def hire(self, workload: Mapping[str, int]) -> None:
        """Given the characters to come in each language, have workers start to load models."""
        if self._is_hired or not workload:
            return
        if not self._pool:
            enough = sum(workload.values()) // CHARACTERS_PER_WORKER
            if (size := min(self._wanted or default_workers(), enough)) < 2:
                return
            self._pool = LocalPool(size)
        self._is_hired, self._shared = True, self._pool.share(self.setup)
        # Nobody waits for these: what fails now fails again in a task that is waited for.
        for _ in range(self.size):
            self._pool.submit(warm_up, self._shared, max(workload, key=workload.__getitem__))

    def run(
        self, task: Task[Result], chunks: Iterable[Chunk], census: Census
    ) -> Iterator[tuple[list[int], Result]]:
        """Each chunk's numbers with its result, in order."""
        if not (self._pool and self._is_hired):
            for chunk in chunks:
                yield chunk.numbers, task(self._extractor.counting_on(census), chunk.articles())
            return
        pool, counted = self._pool, self._pool.share(census)
        ahead = _CHUNKS_AHEAD_PER_WORKER * pool.size
        waiting: deque[tuple[list[int], Future[Result]]] = deque()
        for chunk in chunks:
            waiting.append((chunk.numbers, pool.submit(work, task, chunk, self._shared, counted)))
            while waiting and (len(waiting) > ahead or waiting[0][1].done()):
                numbers, future = waiting.popleft()
                yield numbers, pool.result(future)
        yield from ((numbers, pool.result(future)) for numbers, future in waiting)

    def dismiss(self) -> None:
        """Free the workers' memory."""
        if self._pool:
            self._pool.close()
        self._pool, self._is_hired = None, False

    @cached_property
    def _extractor(self) -> Extractor:
        return Extractor(self.setup, threads=self._wanted or cores())


def _join_cluster(address: str, most: int | None) -> Pool:
    try:
        from detente.pipeline.workers.cluster import ClusterPool
    except ModuleNotFoundError as error:
        raise InputError("--ray needs Ray; install Detente with its extra, as '.[ray]'.") from error
    return ClusterPool(address, most=most)
