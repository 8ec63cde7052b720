"""Files of news, as a stream of articles."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol

from detente.errors import InputError
from detente.news.cleaning import make_article
from detente.news.dates import AmbiguousDateError, DateOrder, order_shown_by
from detente.news.files import numbered_lines
from detente.news.jsonl import read_jsonl
from detente.news.languages import language_code
from detente.news.rows import BadRow, RawRow, Row
from detente.news.tables import read_table
from detente.settings import Settings

_ROWS_TO_FIND_AN_ARTICLE = 1_000
_JSON_ARRAY = re.compile(r"\s*\[\s*(\{|$)")


class Reader(Protocol):
    """All that a format needs. A file may be read more than once."""

    def __call__(self, path: Path, *, limit: int) -> Iterator[RawRow | BadRow]: ...


_READERS: dict[str, Reader] = {
    ".jsonl": read_jsonl,
    ".ndjson": read_jsonl,
    ".json": read_jsonl,
    ".csv": read_table,
    ".tsv": read_table,
}


def read_news(
    paths: Sequence[Path],
    *,
    lang: str | None = None,
    date_order: DateOrder | None = None,
    settings: Settings,
) -> Iterator[Row | BadRow]:
    """Every row of the files, in order, duplicates and all languages included.

    `lang` is for rows that state no language, and `date_order` for dates such as 01/02/2024.
    The call itself checks the start of every file, so that a wrong one costs no work.
    """
    if lang and not language_code(lang):
        raise InputError(f"{lang!r} is not a language; give a code such as en or pt.")
    files = [_NewsFile(path, lang, date_order, settings.max_row_bytes) for path in paths]
    for file in files:
        file.check()
    return (row for file in files for row in file.rows())


class _NewsFile:
    def __init__(self, path: Path, lang: str | None, order: DateOrder | None, limit: int) -> None:
        if not path.is_file():
            state = "is not a regular file" if path.exists() else "does not exist"
            raise InputError(f"{path} {state}; name a file of news in JSON Lines or CSV.")
        self._path, self._lang, self._order, self._limit = path, lang, order, limit
        self._source = str(path)
        self._read = _choose_reader(path, limit)

    def check(self) -> None:
        """Refuse a file that starts with nothing usable."""
        first = None
        for row in islice(self.rows(), _ROWS_TO_FIND_AN_ARTICLE):
            if isinstance(row, Row):
                return
            first = first or row
        if first is None:
            raise InputError(f"{self._path} has no rows of news.")
        raise InputError(
            f"{self._path} starts with no usable row; on line {first.line}, {first.reason}."
        )

    def rows(self) -> Iterator[Row | BadRow]:
        for raw in self._read(self._path, limit=self._limit):
            yield raw if isinstance(raw, BadRow) else self._clean(raw)

    def _clean(self, raw: RawRow) -> Row | BadRow:
        line, values = raw
        values.setdefault("title")
        if self._lang and not language_code(str(values.get("lang", ""))):
            values["lang"] = self._lang
        try:
            return Row(self._source, line, make_article(**values, date_order=self._order))
        except AmbiguousDateError as doubt:
            self._order = self._find_date_order(line, doubt)
            return self._clean(raw)
        except InputError as error:
            return BadRow(self._source, line, str(error))

    def _find_date_order(self, line: int, doubt: AmbiguousDateError) -> DateOrder:
        """The order that all the file's telling dates agree on."""
        orders = {
            order
            for raw in self._read(self._path, limit=self._limit)
            if isinstance(raw, RawRow) and (order := order_shown_by(str(raw.values.get("date"))))
        }
        if len(orders) != 1:
            raise InputError(
                f"{self._path}, line {line}: {doubt}, and the other dates do not settle it;"
                " give --date-order dmy or --date-order mdy."
            )
        return orders.pop()


def _choose_reader(path: Path, limit: int) -> Reader:
    """By the extension, compression aside, or else by how the file starts."""
    lines = (line for _, line in numbered_lines(path, limit=limit))
    start = next((line for line in lines if line is None or line.strip()), "")
    if start == "":
        raise InputError(f"{path} is empty.")
    if start and _JSON_ARRAY.match(start):
        raise InputError(f"{path} is one JSON array; write one object a line, as jq -c '.[]' does.")
    for suffix in reversed(path.suffixes[-2:]):
        if reader := _READERS.get(suffix.lower()):
            return reader
    return read_jsonl if start and start.lstrip().startswith("{") else read_table
