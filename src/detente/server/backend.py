"""What all routes answer from: a runner that remembers, and the latest snapshot's overview."""

import re
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from cachetools import LRUCache
from starlette.requests import Request

from detente.graph.messages import Query, Result
from detente.graph.querying import QueryRunner
from detente.graph.snapshots import latest_snapshot
from detente.queries.overview import Overview
from detente.settings import Settings

# What can differ between two runs on one snapshot. A false alarm costs only speed.
_VOLATILE = re.compile(r"(?:now|rand|uuid)\s*[(#]|service")
_LARGEST_SHARE = 1 / 8
_ENTRY_BYTES = 500
_SECONDS_FOR_NEW_DATA = 1.0


class Backend(QueryRunner):
    def __init__(self, directory: Path, *, settings: Settings) -> None:
        super().__init__(directory, settings=settings)
        self._lock = threading.Lock()
        self._results: LRUCache[tuple[Path, Query], tuple[Result, int]] = LRUCache(
            settings.query_cache_mb * 2**20, getsizeof=lambda entry: entry[1]
        )
        self._loader = ThreadPoolExecutor(1, thread_name_prefix="detente-overview")
        self._overview: Overview | None = None
        self._loading_runner: QueryRunner | None = None
        self._start_loading(latest_snapshot(directory))

    def run(self, query: Query, *, gives_way: bool = False) -> Result:
        # Taken first: a result can then be newer than its key, but never older.
        key = latest_snapshot(self.directory), query
        if known := self._recall(key):
            return known
        result = super().run(query, gives_way=gives_way)
        size = len(result.body) + len(query.sparql) + _ENTRY_BYTES
        size += sum(map(len, query.default_graphs + query.named_graphs))
        is_small = size < _LARGEST_SHARE * self._results.maxsize
        if is_small and not _VOLATILE.search(query.sparql.lower()):
            with self._lock:
                self._results[key] = result, size
        return result

    def remembered(self, query: Query) -> Result | None:
        """Quick enough to call without a thread."""
        return self._recall((latest_snapshot(self.directory), query))

    def overview(self) -> Overview:
        """That of the latest snapshot, or the one before while a large one is being read."""
        snapshot = latest_snapshot(self.directory)
        with self._lock:
            if self._loading.done() and (self._loaded != snapshot or self._loading.exception()):
                self._start_loading(snapshot)
            loading, waited = self._loading, time.monotonic() - self._loading_since
        wait([loading], max(0, _SECONDS_FOR_NEW_DATA - waited))
        return self._overview if self._overview and not loading.done() else loading.result()

    def close(self) -> None:
        super().close()
        if self._loading_runner:
            self._loading_runner.close()

    def _recall(self, key: tuple[Path, Query]) -> Result | None:
        with self._lock:
            entry = self._results.get(key)
        return entry[0] if entry else None

    def _start_loading(self, snapshot: Path) -> None:
        self._loaded, self._loading_since = snapshot, time.monotonic()
        self._loading: Future[Overview] = self._loader.submit(self._load)

    def _load(self) -> Overview:
        # With a worker of its own: such large queries leave one slower for all that come after.
        with QueryRunner(self.directory, settings=self.settings) as self._loading_runner:
            self._check_open()
            self._overview = Overview(self._loading_runner)
        return self._overview


def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend
