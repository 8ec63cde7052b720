"""What reading a file yields. Lines count from 1, and are where the row starts."""

from typing import NamedTuple

from detente.records import Article


class Row(NamedTuple):
    """An article, and where it was read."""

    source: str
    line: int
    article: Article


class BadRow(NamedTuple):
    """A row that was left out."""

    source: str
    line: int
    reason: str
    """A clause in lower case, to follow the file and line."""

    @classmethod
    def too_long(cls, source: str, line: int, limit: int) -> "BadRow":
        """A row past the limit on size."""
        return cls(source, line, f"it is longer than DETENTE_MAX_ROW_BYTES ({limit:,})")


class RawRow(NamedTuple):
    """What the reader of one format yields, for `reading` to clean."""

    line: int
    values: dict[str, object]
    """Keyed by the arguments of `cleaning.make_article`."""
