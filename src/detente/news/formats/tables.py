"""CSV and its kin, where one broken quote costs one row."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from detente.news.columns import no_title
from detente.news.files import numbered_lines
from detente.news.rows import BadRow, RawRow, Reading

# A tab comes first so that a lone column of headlines is not split at its commas.
_DELIMITERS = "\t,;|"
HEADER_SEARCH_LINES = 30


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: tuple[str, ...]
    how: Reading

    def positions(self) -> list[tuple[str, int]]:
        return [(part, self.names.index(name)) for part, name in self.how.match(self.names)]


class _Lines(Iterator[str]):
    """Feeds the csv module, and takes back the lines that an unclosed quote swallowed."""

    def __init__(self, lines: Iterator[tuple[int, str | None]]) -> None:
        self._unread = lines
        self._returned: deque[tuple[int, str | None]] = deque()
        self.taken: list[tuple[int, str | None]] = []

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._unread))
        line = self.taken[-1][1]
        if line is None:
            raise csv.Error
        return line

    def keep_only_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))


def read_table(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    """The rows of a delimited file, from its header on."""
    limit = how.longest_row
    csv.field_size_limit(max(limit, csv.field_size_limit()))
    header = _find_header(path, how)
    width = len(header.names)
    positions = header.positions()
    for number, cells in _split(path, header, limit):
        if isinstance(cells, BadRow):
            yield cells
        elif not "".join(cells).strip() or tuple(cells) == header.names:
            continue
        elif any(cells[width:]):
            reason = f"it has more cells than the header; quote any that holds {header.delimiter!r}"
            yield BadRow(number, reason)
        else:
            cells += [""] * (width - len(cells))
            yield RawRow(number, {part: cells[at] for part, at in positions if cells[at]})


def _find_header(path: Path, how: Reading) -> _Header:
    """Of the first lines, the one with a title column and the most known names."""
    candidates = [
        _Header(number, delimiter, tuple(next(csv.reader([line], delimiter=delimiter))), how)
        for number, line in islice(numbered_lines(path, limit=how.longest_row), HEADER_SEARCH_LINES)
        for delimiter in _DELIMITERS
        if line
    ]
    titled = [header for header in candidates if "title" in dict(header.positions())]
    if not titled:
        raise no_title(path)
    return max(titled, key=lambda header: len(header.positions()))


def _split(path: Path, header: _Header, limit: int) -> Iterator[tuple[int, list[str] | BadRow]]:
    lines = _Lines(islice(numbered_lines(path, limit=limit), header.line, None))
    reader = csv.reader(lines, delimiter=header.delimiter, strict=True, skipinitialspace=True)
    while True:
        lines.taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        number, first = lines.taken[0]
        if first is None:
            yield number, BadRow.too_long(number, limit)
        elif cells is not None and not (len(lines.taken) > 1 and _swallows_rows(cells, header)):
            yield number, cells
        else:
            lines.keep_only_first()
            plain = first.rstrip("\n").split(header.delimiter)
            # Such as `"Never", says Costa` in a file that quotes nothing.
            if len(plain) == len(header.names) and not any(cell.count('"') % 2 for cell in plain):
                yield number, plain
            else:
                yield number, BadRow(number, "it has a quote that is not closed")


def _swallows_rows(cells: list[str], header: _Header) -> bool:
    """Whether a row of several lines is really two stray quotes and the rows between them."""
    if len(cells) != len(header.names):
        return True
    # A body may hold anything, but a title does not run on over a whole row's delimiters.
    title = cells[dict(header.positions())["title"]]
    return "\n" in title and title.count(header.delimiter) >= len(cells) - 1
