"""Frozen copies of the graph, which are all that readers open.

Oxigraph cannot be read beside a live writer, so the writer publishes numbered copies, made of
hard links. A reader holds a shared lock on its copy's folder. An old copy is removed once nobody
holds it, by the writer or by its last reader. The system drops the lock of a reader that is killed.
"""

import fcntl
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from pyoxigraph import Store

from detente.errors import StoreError
from detente.graph.layout import SNAPSHOTS, check_format, no_store


def latest_snapshot(directory: Path) -> Path:
    """Where the newest snapshot is. Open it through `Snapshot`, which keeps it from removal."""
    check_format(directory)
    published = _published(directory)
    if not published:
        raise no_store(directory)
    return published[-1]


def is_published(directory: Path) -> bool:
    return bool(_published(directory))


class Snapshot:
    """The newest snapshot, open for reading and safe from removal until it is closed.

    It is out of date once `path` differs from `latest_snapshot(directory)`.
    """

    def __init__(self, directory: Path) -> None:
        lock = None
        while lock is None:  # Again only if a newer one has just replaced it.
            self.path = latest_snapshot(directory)
            lock = lock_folder(self.path, shared=True)
        self._lock = lock
        try:
            self.store = Store.read_only(str(self.path))
        except (OSError, RuntimeError) as error:
            os.close(lock)
            raise StoreError(
                f"The snapshot {self.path} is damaged ({error}); "
                "run `detente relink` to publish a new one."
            ) from error

    def close(self) -> None:
        del self.store
        os.close(self._lock)
        with suppress(OSError):  # A reader need not have the right to write.
            _remove_old_snapshots(self.path.parents[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def publish_snapshot(store: Store, directory: Path) -> None:
    """Make the store's present state the newest snapshot, and drop those no longer read."""
    older = _published(directory)
    scratch = directory / SNAPSHOTS / "scratch"
    scratch.parent.mkdir(exist_ok=True)
    shutil.rmtree(scratch, ignore_errors=True)
    store.backup(scratch)
    # By the clock, so that a server also notices a store that was deleted and built again.
    number = max([time.time_ns(), *(int(path.name) + 1 for path in older)])
    scratch.rename(scratch.with_name(str(number)))
    _remove_old_snapshots(directory)


def _remove_old_snapshots(directory: Path) -> None:
    for path in _published(directory)[:-1]:
        if (lock := lock_folder(path)) is not None:
            try:
                path.rename(path.with_suffix(".old"))  # So that a crash leaves no half of one.
            finally:
                os.close(lock)
    for path in (directory / SNAPSHOTS).glob("*.old"):
        shutil.rmtree(path, ignore_errors=True)  # Another process may be at it too.


def lock_folder(folder: Path, *, shared: bool = False) -> int | None:
    """A descriptor that holds a lock until closed; None if the folder is taken or gone."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except FileNotFoundError:
        return None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH if shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
        folder.stat()  # It may have been removed while we waited.
    except (BlockingIOError, FileNotFoundError):
        os.close(descriptor)
        return None
    return descriptor


def _published(directory: Path) -> list[Path]:
    folder = directory / SNAPSHOTS
    try:
        names = os.listdir(folder)  # noqa: PTH208  # Every request comes by here.
    except FileNotFoundError:
        return []
    return [folder / name for name in sorted(filter(str.isdecimal, names), key=int)]
