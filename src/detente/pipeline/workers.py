"""Running a pass over chunks of articles, in this process or on all cores."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import TypeVar

import loky
import psutil

from detente.errors import ServiceError
from detente.news.ledger import Chunk
from detente.pipeline.extractor import Extractor, Setup
from detente.records import Article

Result = TypeVar("Result")
Task = Callable[[Extractor, list[Article]], Result]

_WORKER_BYTES = 1_500_000_000
# Every core has a worker already, so libraries must not start threads of their own.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_extractor: Extractor


def cores() -> int:
    return int(loky.cpu_count(only_physical_cores=True))


def default_workers() -> int:
    """One for each core, as far as free memory goes."""
    return max(1, min(cores(), psutil.virtual_memory().available // _WORKER_BYTES))


def run_chunks(
    task: Task[Result], chunks: Iterable[Chunk], setup: Setup, *, workers: int, threads: int = 1
) -> Iterator[tuple[list[int], Result]]:
    """Each chunk's numbers with its result, in order. One worker means this process."""
    if workers == 1:
        extractor = Extractor(setup, threads=threads)
        yield from ((chunk.numbers, task(extractor, chunk.articles())) for chunk in chunks)
        return
    # Unlike the standard library's pool, loky's does not run the user's script again.
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start, initargs=(setup, os.getpid()), env=_ONE_THREAD
    )
    waiting: deque[tuple[list[int], Future[Result]]] = deque()
    try:
        for chunk in chunks:
            waiting.append((chunk.numbers, pool.submit(_work, task, chunk)))
            if len(waiting) > 4 * workers:
                numbers, future = waiting.popleft()
                yield numbers, future.result()
        yield from ((numbers, future.result()) for numbers, future in waiting)
    except BrokenExecutor as error:
        raise ServiceError(
            "A worker process died, most likely for lack of memory; "
            "run the command again with fewer --workers."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _start(setup: Setup, parent: int) -> None:
    global _extractor
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    _extractor = Extractor(setup)


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _work(task: Task[Result], chunk: Chunk) -> Result:
    return task(_extractor, chunk.articles())
