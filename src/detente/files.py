"""Naming files, and writing one all at once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

File = str | os.PathLike[str]
Files = File | Sequence[File]


def as_list(files: Files) -> list[File]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)


def as_paths(files: Files) -> list[Path]:
    return list(map(Path, as_list(files)))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft with the same extensions, which becomes `path` only if all goes well."""
    draft = path.with_name(f".draft-{os.getpid()}-{path.name.lower()}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
