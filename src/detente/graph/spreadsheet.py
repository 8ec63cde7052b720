"""Keeps text from being run as a formula when a CSV file is opened in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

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
        table = csv.writer(file)
        table.writerow(header)
        for row in rows:
            table.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
