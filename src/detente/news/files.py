"""A file's lines or whole content, whatever its compression and encoding."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet
from xopen import xopen

from detente.errors import InputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAMPLE_BYTES = 1_000_000


def numbered_lines(path: Path, *, limit: int) -> Iterator[tuple[int, str | None]]:
    """Each line with its number. One over `limit` characters is None, and is never held whole.

    A byte that is not in the file's encoding becomes a surrogate, which makes its row a bad one.
    """
    number = 0
    with (
        _reporting(path, lambda: f" past line {number}" if number else ""),
        xopen(path, encoding=_encoding(path), errors="surrogateescape", threads=0) as file,
    ):
        while line := file.readline(limit + 1):
            number += 1
            if len(line) <= limit:
                yield number, line
                continue
            while line and not line.endswith("\n"):
                line = file.readline(limit)
            yield number, None


def first_bytes(path: Path, count: int) -> bytes:
    with _reporting(path), xopen(path, "rb", threads=0) as file:
        return file.read(count)


def whole_bytes(path: Path, *, megabytes: int) -> bytes:
    content = first_bytes(path, megabytes * 2**20 + 1)
    check_size(path, len(content), megabytes=megabytes)
    return content


def whole_text(path: Path, *, megabytes: int) -> str:
    return whole_bytes(path, megabytes=megabytes).decode(_encoding(path), "surrogateescape")


def check_size(name: object, size: int, *, megabytes: int) -> None:
    """For what has to be held or unpacked whole."""
    if size > megabytes * 2**20:
        raise InputError(
            f"{name} holds more than {megabytes} MB; split it, or raise DETENTE_MAX_DOCUMENT_MB."
        )


@contextmanager
def _reporting(path: Path, where: Callable[[], str] = str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each decompressor has an error class of its own.
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read{where()}: {cause}.") from error


def _encoding(path: Path) -> str:
    sample = first_bytes(path, _SAMPLE_BYTES)
    encoding = chardet.detect(
        sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )["encoding"]
    if encoding is None:
        raise InputError(f"{path} is not a text file; save it as CSV or JSON Lines.")
    return encoding
