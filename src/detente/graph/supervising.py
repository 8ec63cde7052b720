"""One worker process as its parent sees it: asked, watched, and killed at a limit."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import IO, cast

from detente.errors import DetenteError
from detente.graph.messages import LimitError, Query, QueryError, Result
from detente.settings import Settings

_CHECK_EVERY_SECONDS = 0.05
# A query allocates and frees much. With these, glibc keeps that memory at hand for the next.
_MALLOC = {
    "trim_threshold": 2**27,
    "mmap_threshold": 2**25,
    "top_pad": 2**24,
    "hugetlb": 1,
    "tcache_count": 64,
}


class Worker:
    def __init__(self, directory: Path, settings: Settings) -> None:
        self._settings = settings
        self._is_ready = False
        # Linux kills the worker when the thread that started it ends, so that thread is its own.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="detente-query")
        self._process = self._thread.submit(self._start, directory).result()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, query: Query, *, check: Callable[[float], None]) -> Result | DetenteError:
        """`check` is told how long the query has run, and can give it up by raising."""
        queries = cast(IO[bytes], self._process.stdin)
        try:
            if not self._is_ready:  # Its start must not count as the query's time.
                self._receive(lambda _: None)
                self._is_ready = True
            pickle.dump(query, queries)
            queries.flush()
            return self._receive(check)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise QueryError(
                "The query crashed its worker, as one does that is nested or chained too deeply "
                "or exhausts the machine's memory; simplify it."
            ) from None

    def kill(self) -> None:
        """From any thread. Whoever is asking it then gets an error, and stops it."""
        self._process.kill()
        self._process.wait()

    def stop(self) -> None:
        self._process.kill()
        self._thread.shutdown()
        with suppress(BrokenPipeError), self._process:  # Leaving closes the pipes and waits.
            pass

    def _start(self, directory: Path) -> subprocess.Popen[bytes]:
        # Not `multiprocessing`, which would run the caller's script again in the worker.
        settings = self._settings
        arguments = [str(directory), str(settings.max_result_mb), settings.service_endpoints]
        tuning = ":".join(f"glibc.malloc.{name}={value}" for name, value in _MALLOC.items())
        path = os.pathsep.join(filter(None, sys.path))
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "detente.graph.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"GLIBC_TUNABLES": tuning, **os.environ, "PYTHONPATH": path},
            start_new_session=True,  # Ctrl-C is for the parent, which then stops the worker.
        )

    def _receive(self, check: Callable[[float], None]) -> Result | DetenteError:
        replies, started = cast(IO[bytes], self._process.stdout), time.monotonic()
        while not wait([replies.fileno()], _CHECK_EVERY_SECONDS):
            self._check_limits(time.monotonic() - started)
            check(time.monotonic() - started)
        return cast(Result | DetenteError, pickle.load(replies))

    def _check_limits(self, elapsed: float) -> None:
        seconds, megabytes = self._settings.query_timeout, self._settings.query_memory_mb
        if elapsed > seconds:
            raise LimitError(
                f"The query timed out after {seconds:g} seconds; "
                "put its most selective pattern first, or raise --timeout."
            )
        if self._resident_bytes() > megabytes * 2**20:
            raise LimitError(
                f"The query needed more than {megabytes} MB of memory; "
                "narrow it, or raise DETENTE_QUERY_MEMORY_MB."
            )

    def _resident_bytes(self) -> int:
        """Measured from outside, since macOS does not enforce a process's own memory limit."""
        import psutil

        try:
            return psutil.Process(self._process.pid).memory_info().rss
        except psutil.NoSuchProcess:
            return 0
