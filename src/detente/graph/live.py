"""The live graph of a store folder: its lock, its transactions and its publication."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from pyoxigraph import NamedNode, Quad, Store

from detente.errors import StoreError
from detente.graph.changes import apply_change
from detente.graph.layout import LIVE_GRAPH, check_format, mark_as_store
from detente.graph.politiquices.repeats import repeated_quads
from detente.graph.results import analysis_quads, drop_results
from detente.graph.snapshots import is_published, lock_folder, publish_snapshot
from detente.graph.terms import describes

QUADS_WORTH_COMPACTING = 100_000


class LiveGraph:
    """Holds the store's lock until closed. Readers see nothing of its work before `publish`."""

    def __init__(self, directory: Path, *, create: bool = False) -> None:
        self.directory = directory
        with self._reporting_disk_errors():
            if create:
                mark_as_store(directory)
            check_format(directory)
            lock = lock_folder(directory)
            if lock is None:
                raise StoreError(
                    f"The store in {directory} is locked by another build; "
                    "wait for it to end, or name another folder with --store."
                )
            self._lock = lock
            try:
                self._store = Store(directory / LIVE_GRAPH)
            except BaseException:
                os.close(lock)
                raise
        self._unpublished = True  # The last writer may have died before it published.
        self._quads_written = 0
        for draft in directory.glob(".draft-*"):
            draft.unlink()
        if not is_published(directory):  # So that it opens, however early this writer dies.
            with self._reporting_disk_errors():
                publish_snapshot(self._store, directory)

    def analysis(self) -> set[Quad]:
        """The `dt:Analysis` node; empty if there is none, or a passage has since been altered."""
        return analysis_quads(self._store)

    def describes(self, node: NamedNode) -> bool:
        return describes(self._store, node)

    def publish(self) -> None:
        """Let readers see all that has been written, less repeats and stale results."""
        if self._unpublished:
            self._change(old=repeated_quads(self._store), new=set())
            with self._reporting_disk_errors():
                if not self.analysis():
                    drop_results(self._store)
                publish_snapshot(self._store, self.directory)
            self._unpublished = False

    def close(self) -> None:
        del self._store
        os.close(self._lock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            if not (error or self._unpublished) and self._quads_written >= QUADS_WORTH_COMPACTING:
                self._compact()
        finally:
            self.close()

    def _compact(self) -> None:
        """Merge the files that the batches left, of which a query must otherwise search each."""
        with self._reporting_disk_errors():
            self._store.optimize()
            publish_snapshot(self._store, self.directory)

    def _change(self, *, old: set[Quad], new: set[Quad]) -> None:
        if old != new:
            self._unpublished = True
            self._quads_written += len(new)
            with self._reporting_disk_errors():
                apply_change(self._store, old=old, new=new)

    @contextmanager
    def _reporting_disk_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"Cannot write to the store in {self.directory} ({error.strerror or error}); "
                "check that it is a folder with room, which you may write to."
            ) from error
