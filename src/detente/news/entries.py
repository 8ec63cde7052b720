"""What goes into and comes out of a ledger."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import pyarrow

from detente.records import Article


class Stage(IntEnum):
    NEW = 0
    COUNTED = 1
    DONE = 2


class Chunk(NamedTuple):
    """Some articles as columns, which pass between processes many times faster."""

    numbers: list[int]
    table: pyarrow.Table

    def articles(self) -> list[Article]:
        rows = zip(*self.table.to_pydict().values(), strict=True)
        return list(map(Article._make, rows))

    def pieces(self, most_bytes: int) -> Iterator["Chunk"]:
        """Itself, unless it is larger than that."""
        size = max(1, len(self.numbers) * most_bytes // self.table.nbytes)
        for start in range(0, len(self.numbers), size):
            places = range(start, min(start + size, len(self.numbers)))
            # A mere slice would take the whole table with it to a worker.
            yield Chunk(self.numbers[start : start + size], self.table.take(list(places)))


class Choice(NamedTuple):
    """Some rows to forget."""

    sources: tuple[str, ...] = ()
    outlets: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    """Ids. Unlike a source's or an outlet's, their copies go too."""


class Copy(NamedTuple):
    id: str
    standing: int
    """The number of the row that stands for it, which may be its own."""
    standing_id: str
    is_exact: bool
    """The two have the same words and tags."""
