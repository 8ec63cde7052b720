"""Shares a few killable worker processes among all who have a query.

Oxigraph cannot cancel a query, and a deep enough one crashes its parser, so no query from
outside is so much as parsed in the calling process.
"""

import threading
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple, Self

from detente.errors import DetenteError, StoreError
from detente.graph.messages import BusyError, Query, QueryError, Result
from detente.graph.snapshots import latest_snapshot
from detente.graph.supervising import Worker
from detente.settings import Settings


class _Turn(NamedTuple):
    started: float
    gives_way: bool


class QueryRunner:
    """Answers queries on a store's latest snapshot, from any number of threads.

    Workers start as they are needed, up to `settings.query_workers`; further queries queue.
    """

    def __init__(self, directory: Path, *, settings: Settings) -> None:
        latest_snapshot(directory)  # To say now, not at the first query, that there is no store.
        self.settings = settings
        self.directory = directory.absolute()
        self._changed = threading.Condition()
        self._queue: deque[object] = deque()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Turn] = {}
        self._closed = False

    def run(self, query: Query, *, gives_way: bool = False) -> Result:
        """The whole result, or a `QueryError` that says why there is none.

        A query that `gives_way` is stopped early if slow ones hold every worker and others wait.
        """
        check_size(len(query.sparql.encode(errors="replace")), self.settings)
        worker = self._take(gives_way)
        try:
            reply = worker.ask(query, check=lambda: self._check_not_in_the_way(worker))
        except BaseException:
            worker.stop()
            self._check_open()  # It did not crash if we killed it.
            raise
        finally:
            with self._changed:
                del self._busy[worker]
                self._idle.append(worker)
                self._changed.notify_all()
        if isinstance(reply, DetenteError):
            raise reply
        return reply

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for worker in self._idle:
                worker.stop()
            for worker in self._busy:
                worker.kill()
            self._changed.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("The store was closed before the query was answered.")

    def _take(self, gives_way: bool) -> Worker:
        with self._changed:
            self._wait_in_line()
            self._check_open()
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle else Worker(self.directory, self.settings)
            self._busy[worker] = _Turn(time.monotonic(), gives_way)
            return worker

    def _wait_in_line(self) -> None:
        if len(self._queue) >= self.settings.max_queued_queries:
            raise BusyError(
                f"{len(self._queue)} queries are waiting already; "
                "try again shortly, or raise DETENTE_MAX_QUEUED_QUERIES."
            )
        place = object()
        self._queue.append(place)
        try:
            self._changed.wait_for(
                lambda: self._closed or (self._queue[0] is place and not self._is_full)
            )
        finally:
            self._queue.remove(place)
            self._changed.notify_all()

    @property
    def _is_full(self) -> bool:
        return len(self._busy) >= self.settings.query_workers

    def _check_not_in_the_way(self, worker: Worker) -> None:
        patience = self.settings.query_patience
        with self._changed:
            turns = self._busy.values()
            is_stuck = all(time.monotonic() - turn.started > patience for turn in turns)
            oldest = min((turn for turn in turns if turn.gives_way), default=None)
            if self._queue and self._is_full and is_stuck and self._busy[worker] is oldest:
                raise BusyError(
                    f"The query was stopped after more than {patience:g} seconds, since slow "
                    "queries held every worker while others waited; narrow it, or try again."
                )


def check_size(query_bytes: int, settings: Settings) -> None:
    if query_bytes > settings.max_query_bytes:
        raise QueryError(
            f"The query is longer than {settings.max_query_bytes:,} bytes; "
            "shorten it, or raise DETENTE_MAX_QUERY_BYTES."
        )
