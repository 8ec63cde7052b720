"""Shares a few killable worker processes among all who have a query.

Oxigraph cannot cancel a query, and a deep enough one crashes its parser, so no query from
outside is so much as parsed in the calling process.
"""

import threading
import time
from collections import deque
from pathlib import Path
from typing import Self

from detente.errors import DetenteError, StoreError
from detente.graph.messages import BusyError, Query, QueryError, Result
from detente.graph.snapshots import latest_snapshot
from detente.graph.supervising import Worker
from detente.settings import Settings

_SHARE_OF_PATIENCE_TO_RUN = 1 / 4


class _Place:
    def __init__(self) -> None:
        self.since = time.monotonic()


class QueryRunner:
    """Answers queries on a store's latest snapshot, from any number of threads.

    Workers start as they are needed, up to `settings.query_workers`; further queries queue.
    """

    def __init__(self, directory: Path, *, settings: Settings) -> None:
        latest_snapshot(directory)  # To say now, not at the first query, that there is no store.
        self.settings = settings
        self.directory = directory.absolute()
        self._changed = threading.Condition()
        self._queue: deque[_Place] = deque()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    def run(self, query: Query, *, gives_way: bool = False) -> Result:
        """The whole result, or a `QueryError` that says why there is none.

        A query that `gives_way` is stopped early if it is slow and others have waited too long.
        """
        check_size(len(query.sparql.encode(errors="replace")), self.settings)
        worker = self._take()
        try:
            reply = worker.ask(query, check=self._give_way if gives_way else lambda _: None)
        except BaseException:
            worker.stop()
            self._check_open()  # It did not crash if we killed it.
            raise
        finally:
            with self._changed:
                self._busy.remove(worker)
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

    def _take(self) -> Worker:
        with self._changed:
            self._wait_in_line()
            self._check_open()
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle else Worker(self.directory, self.settings)
            self._busy.add(worker)
            return worker

    def _wait_in_line(self) -> None:
        if len(self._queue) >= self.settings.max_queued_queries:
            raise BusyError(
                f"{len(self._queue)} queries are waiting already; "
                "try again shortly, or raise DETENTE_MAX_QUEUED_QUERIES."
            )
        place = _Place()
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

    def _give_way(self, elapsed: float) -> None:
        patience = self.settings.query_patience
        with self._changed:
            is_stuck = bool(self._queue) and time.monotonic() - self._queue[0].since > patience
            if is_stuck and self._is_full and elapsed > _SHARE_OF_PATIENCE_TO_RUN * patience:
                raise BusyError(
                    f"The query was stopped after {elapsed:.1f} seconds, since others were "
                    "waiting for its worker; narrow it, or try again."
                )


def check_size(query_bytes: int, settings: Settings) -> None:
    if query_bytes > settings.max_query_bytes:
        raise QueryError(
            f"The query is longer than {settings.max_query_bytes:,} bytes; "
            "shorten it, or raise DETENTE_MAX_QUERY_BYTES."
        )
