"""Runs queries in worker processes that can be killed.

Oxigraph cannot cancel a query, and a deep enough one crashes its parser, so no query from
outside is so much as parsed in the calling process.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, Self, cast

from detente.errors import DetenteError, StoreError
from detente.graph.messages import LimitError, Query, QueryError, Result
from detente.graph.snapshots import latest_snapshot
from detente.settings import Settings

_CHECK_EVERY_SECONDS = 0.05


class QueryRunner:
    """Answers queries on a store's latest snapshot, from any number of threads.

    Workers start as they are needed, up to `settings.query_workers`; further queries wait.
    """

    def __init__(self, directory: Path, *, settings: Settings) -> None:
        latest_snapshot(directory)  # To say now, not at the first query, that there is no store.
        self.settings = settings
        self._directory = directory.absolute()
        self._turns = threading.Semaphore(settings.query_workers)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def run(self, query: Query) -> Result:
        """The whole result, or a `QueryError` that says why there is none."""
        check_size(len(query.sparql.encode(errors="replace")), self.settings)
        with self._turns:
            worker = self._take()
            try:
                reply = worker.ask(query)
            except BaseException:
                worker.stop()
                self._check_open()  # It did not crash if we killed it.
                raise
            finally:
                with self._lock:
                    self._busy.remove(worker)
                    self._idle.append(worker)
        if isinstance(reply, DetenteError):
            raise reply
        return reply

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in (*self._idle, *self._busy):
                worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("The store was closed before the query was answered.")

    def _take(self) -> "_Worker":
        with self._lock:
            self._check_open()
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle else _Worker(self._directory, self.settings)
            self._busy.add(worker)
            return worker


def check_size(query_bytes: int, settings: Settings) -> None:
    if query_bytes > settings.max_query_bytes:
        raise QueryError(
            f"The query is longer than {settings.max_query_bytes:,} bytes; "
            "shorten it, or raise DETENTE_MAX_QUERY_BYTES."
        )


class _Worker:
    def __init__(self, directory: Path, settings: Settings) -> None:
        self._settings = settings
        # Linux kills the worker when the thread that started it ends, so that thread is its own.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="detente-query")
        self._process = self._thread.submit(self._start, directory).result()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, query: Query) -> Result | DetenteError:
        reply = self._thread.submit(self._exchange, query)
        self._watch(reply)
        try:
            return reply.result()
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise QueryError(
                "The query crashed its worker, as one does that is nested or chained too deeply; "
                "simplify it."
            ) from None

    def stop(self) -> None:
        self._process.kill()
        self._thread.shutdown()
        with suppress(BrokenPipeError), self._process:  # Leaving closes the pipes and waits.
            pass

    def _start(self, directory: Path) -> subprocess.Popen[bytes]:
        # Not `multiprocessing`, which would run the caller's script again in the worker.
        arguments = [str(directory), str(self._settings.max_result_mb)]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "detente.graph.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which then stops the worker.
        )

    def _exchange(self, query: Query) -> Result | DetenteError:
        pipe = cast(IO[bytes], self._process.stdin)
        pickle.dump(query, pipe)
        pipe.flush()
        return cast(Result | DetenteError, pickle.load(cast(IO[bytes], self._process.stdout)))

    def _watch(self, reply: Future[Result | DetenteError]) -> None:
        """Return once there is a reply, unless the worker passes a limit first."""
        seconds, megabytes = self._settings.query_timeout, self._settings.query_memory_mb
        deadline = time.monotonic() + seconds
        while not wait([reply], _CHECK_EVERY_SECONDS).done:
            if time.monotonic() > deadline:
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
