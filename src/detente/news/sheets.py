"""Small tables that people fill in themselves, as CSV or as an Excel workbook."""

import csv
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from zipfile import BadZipFile

from detente.errors import InputError
from detente.news.files import numbered_lines
from detente.text import name_key

WORKBOOK = ".xlsx"

_LONGEST_LINE = 100_000

Cells = Iterator[tuple[int, Sequence[str]]]


def read_sheet(path: Path, *, needs: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row below the header, with its number. "New QID" is the column `new_qid`."""
    rows = _filled_rows(path, set(needs).issubset)
    named = (_names(cells) for _, cells in rows)
    header = next((names for names in named if set(needs) <= set(names)), None)
    if header is None:
        raise InputError(f"{path} needs a header row with the columns {' and '.join(needs)}.")
    return [(number, dict(zip(header, cells, strict=False))) for number, cells in rows]


def read_list(path: Path, *, any_of: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """As `read_sheet`, where one column will do. A lone one needs no header, and is `any_of[0]`."""
    rows = list(_filled_rows(path, lambda names: not set(any_of).isdisjoint(names)))
    headers = (i for i, (_, cells) in enumerate(rows) if not set(any_of).isdisjoint(_names(cells)))
    if (start := next(headers, None)) is not None:
        header, rows = _names(rows[start][1]), rows[start + 1 :]
    elif crowded := [n for n, cells in rows if any(cells[1:]) or {*";\t"} & {*cells[0]}]:
        raise InputError(
            f"{path}, line {crowded[0]}: it has several columns; "
            f"put a header above them that calls one {any_of[0]!r}."
        )
    else:
        header = [any_of[0]]
    if len(header) == 1:  # Then a comma is part of the cell, and is often left unquoted.
        rows = [(number, [", ".join(filter(None, cells))]) for number, cells in rows]
    return [(number, dict(zip(header, cells, strict=False))) for number, cells in rows]


def _filled_rows(path: Path, is_header: Callable[[list[str]], bool]) -> Cells:
    found = _workbook(path) if path.suffix.lower() == WORKBOOK else _delimited(path, is_header)
    return ((n, [cell.strip() for cell in cells]) for n, cells in found if "".join(cells).strip())


def _names(cells: Sequence[str]) -> list[str]:
    return [name_key(cell).replace(" ", "_") for cell in cells]


def _delimited(path: Path, is_header: Callable[[list[str]], bool]) -> Cells:
    lines = []
    for number, line in numbered_lines(path, limit=_LONGEST_LINE):
        if line is None:
            raise InputError(f"{path}, line {number}: it is over {_LONGEST_LINE:,} characters.")
        lines.append(line)
    # Going by the header, since a sentence may be full of any mark.
    delimiter = max(
        ",;\t",
        key=lambda mark: any(is_header(_names(line.split(mark))) for line in lines[:30]),
    )
    reader, start = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {start}: it has a stray quote.") from error


def _workbook(path: Path) -> Cells:
    from openpyxl import load_workbook

    try:
        sheet = load_workbook(path, data_only=True).worksheets[0]
    except (OSError, BadZipFile, KeyError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is no Excel workbook"
        raise InputError(f"{path} cannot be read: {cause}.") from error
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, ["" if value is None else str(value) for value in values]
