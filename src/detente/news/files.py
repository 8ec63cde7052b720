"""Lines of text from a file, whatever its compression and encoding."""

from collections.abc import Iterator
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
    try:
        with xopen(path, encoding=_encoding(path), errors="surrogateescape", threads=0) as file:
            while line := file.readline(limit + 1):
                number += 1
                if len(line) <= limit:
                    yield number, line
                    continue
                while line and not line.endswith("\n"):
                    line = file.readline(limit)
                yield number, None
    except InputError:
        raise
    except Exception as error:  # Each decompressor has an error class of its own.
        where = f" past line {number}" if number else ""
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read{where}: {cause}.") from error


def _encoding(path: Path) -> str:
    with xopen(path, "rb", threads=0) as file:
        sample = file.read(_SAMPLE_BYTES)
    encoding = chardet.detect(
        sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )["encoding"]
    if encoding is None:
        raise InputError(f"{path} is not a text file; save it as CSV or JSON Lines.")
    return encoding
