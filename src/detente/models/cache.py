"""Folders in the cache that are made once, whoever else is making them and whenever they die."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from detente.errors import InputError


def cached_folder(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Return `folder`, first having `fill` write its content if it is not there yet."""
    if folder.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                draft = Path(f"{folder}.draft")
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                fill(draft)
                draft.rename(folder)
    except OSError as error:
        raise InputError(
            f"Cannot write to the cache in {folder.parent} ({error.strerror}); "
            "set DETENTE_CACHE to a folder with room."
        ) from error
    return folder
