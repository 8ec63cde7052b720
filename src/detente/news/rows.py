"""What reading a file takes and yields.

A row's number counts from 1. It is the line on which the row starts or, in a format without
lines, its place among the records. It is 0 for what concerns a whole file.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from detente.news.columns import OwnColumns, match_columns
from detente.records import Article


class Row(NamedTuple):
    """An article, and where it was read."""

    source: str
    line: int
    article: Article


class BadRow(NamedTuple):
    """A row that was left out."""

    line: int
    reason: str
    """A clause in lower case, to follow the file and line."""
    source: str = ""

    @classmethod
    def too_long(cls, line: int, limit: int) -> "BadRow":
        """A row past the limit on size."""
        return cls(line, f"it is longer than DETENTE_MAX_ROW_BYTES ({limit:,})")

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.reason}"


class RawRow(NamedTuple):
    """What the reader of one format yields, for `reading` to clean."""

    line: int
    values: dict[str, object]
    """Keyed by the arguments of `cleaning.make_article`."""


class Reading(NamedTuple):
    """The limits, and the user's own names for columns."""

    longest_row: int
    largest_document_mb: int
    columns: OwnColumns = ()

    def match(self, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
        return match_columns(tuple(names), self.columns)

    def has_title(self, names: Iterable[str]) -> bool:
        return "title" in dict(self.match(names))

    def parts_of(self, record: Mapping[str, object]) -> dict[str, object]:
        return {part: record[name] for part, name in self.match(record) if record[name]}

    def within_limit(self, row: RawRow | BadRow) -> RawRow | BadRow:
        values = row.values.values() if isinstance(row, RawRow) else ()
        size = sum(len(value) for value in values if isinstance(value, str))
        return BadRow.too_long(row.line, self.longest_row) if size > self.longest_row else row
