"""Keeps text from being run as a formula when a CSV file is opened in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import IO

from xopen import xopen

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def as_text(cell: str) -> str:
    """Put an apostrophe before what would start a formula. A number stays a number."""
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return "'" + cell
    return cell


def write_rows(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    # Without a byte-order mark, Excel garbles every accent.
    with xopen(path, "wt", encoding="utf-8-sig", newline="", threads=0) as file:
        _write(file, chain([header], rows))


def to_csv(rows: Iterable[Iterable[object]], encoding: str = "utf-8-sig") -> bytes:
    """What `write_rows` would put in a file; the first row is the header."""
    output = io.StringIO()
    _write(output, rows)
    return output.getvalue().encode(encoding)


def _write(file: IO[str], rows: Iterable[Iterable[object]]) -> None:
    csv.writer(file).writerows(
        (as_text(cell) if isinstance(cell, str) else cell for cell in row) for row in rows
    )
