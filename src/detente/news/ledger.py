"""Every row that was ever read, which duplicate stands for each story, and how far it has got."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from enum import IntEnum
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

import duckdb
import pyarrow

from detente.errors import StoreError
from detente.news.rows import Row
from detente.records import LANGUAGES, Article

LEDGER_FILE = "news.duckdb"

_FIELDS = [field.name for field in fields(Article)]
_COLUMNS = ", ".join(_FIELDS)
_ROWS_PER_INSERT = 20_000

_SCHEMA = """
CREATE TABLE IF NOT EXISTS rows (
    number BIGINT, source TEXT, line BIGINT, id TEXT, story TEXT, title TEXT, text TEXT,
    lang TEXT, date DATE, date_is_capture BOOLEAN, url TEXT, original_url TEXT, outlet TEXT,
    country TEXT);
CREATE TABLE IF NOT EXISTS articles (number BIGINT, stage TINYINT, is_candidate BOOLEAN);
CREATE TABLE IF NOT EXISTS sightings (number BIGINT, subject TEXT);
"""

# A capture, or a row with no date, gives way to any earlier date of its story. Among rows with
# one id the order is by content alone, so the survivor does not depend on the order of reading.
_SURVIVORS = """
CREATE OR REPLACE TEMP TABLE survivors AS
WITH readable AS (SELECT * FROM rows WHERE lang IN $languages),
     earliest AS (SELECT story, min(date) AS first_date FROM readable GROUP BY story)
SELECT arg_min(number, (date_is_capture, url IS NULL, outlet IS NULL, coalesce(url, ''),
               coalesce(outlet, ''), coalesce(country, '~'), lang, md5(title || text), number))
       AS number
FROM readable JOIN earliest USING (story)
WHERE date IS NOT DISTINCT FROM first_date OR (date IS NOT NULL AND NOT date_is_capture)
GROUP BY id
"""


class Stage(IntEnum):
    NEW = 0
    COUNTED = 1
    DONE = 2


class Chunk(NamedTuple):
    """Some articles, as plain tuples, which pass between processes many times faster."""

    numbers: list[int]
    values: list[tuple[Any, ...]]

    def articles(self) -> list[Article]:
        return [Article(**dict(zip(_FIELDS, row, strict=True))) for row in self.values]


class Ledger:
    def __init__(self, path: Path) -> None:
        try:
            self._db = duckdb.connect(path, config={"memory_limit": "600MB"})
        except duckdb.Error as error:
            cause = (
                "another command is using it"
                if "lock" in str(error)
                else str(error).splitlines()[0]
            )
            raise StoreError(f"Cannot open {path}: {cause}.") from error
        self._db.execute(_SCHEMA + "SET enable_progress_bar = false;")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def add(self, rows: Iterable[Row]) -> None:
        """Keep the rows that their source has not given before: all of them or, on error, none."""
        values, rows = attrgetter(*_FIELDS), iter(rows)
        with self._transaction():
            last = self._one("SELECT coalesce(max(number), 0) FROM rows")
            numbers = itertools.count(last + 1)
            while batch := list(itertools.islice(rows, _ROWS_PER_INSERT)):
                table = [(next(numbers), r.source, r.line, *values(r.article)) for r in batch]
                self._insert("rows", table, ["number", "source", "line", *_FIELDS])
            self._db.execute(
                """DELETE FROM rows WHERE number IN (
                       SELECT number FROM (SELECT * FROM rows WHERE number > $last) AS new
                       SEMI JOIN (SELECT * FROM rows WHERE number <= $last) AS old
                       ON new.id = old.id AND new.source = old.source AND new.line = old.line
                       AND hash(new.lang, new.url, new.outlet, new.country)
                         = hash(old.lang, old.url, old.outlet, old.country))""",
                {"last": last},
            )

    def elect(self, withdraw: Callable[[list[str]], None] | None = None) -> None:
        """Choose each story's row; `withdraw` first gets the ids of the articles displaced."""
        with self._transaction():
            self._db.execute(_SURVIVORS, {"languages": list(LANGUAGES)})
            displaced = self._db.execute(
                """SELECT id FROM articles JOIN rows USING (number)
                   ANTI JOIN survivors USING (number) WHERE is_candidate"""
            ).fetchall()
            if withdraw:
                withdraw([article_id for (article_id,) in displaced])
            self._db.execute(
                f"""DELETE FROM articles WHERE number NOT IN (FROM survivors);
                    DELETE FROM sightings WHERE number NOT IN (FROM survivors);
                    INSERT INTO articles SELECT number, {Stage.NEW}, false
                    FROM survivors ANTI JOIN articles USING (number) ORDER BY number"""
            )

    def forget(self, outlet: str, withdraw: Callable[[list[str]], None]) -> bool:
        """Drop an outlet's rows, if any; `withdraw` first gets their ids."""
        found = self._db.execute("SELECT DISTINCT id FROM rows WHERE outlet = ?", [outlet])
        if ids := [article_id for (article_id,) in found.fetchall()]:
            withdraw(ids)
            self._db.execute("DELETE FROM rows WHERE outlet = ?", [outlet])
            self.elect()
        return bool(ids)

    def restart(self) -> None:
        """Have every article counted and linked again."""
        with self._transaction():
            self._db.execute(f"UPDATE articles SET stage = {Stage.NEW}; DELETE FROM sightings")

    def record_count(
        self, numbers: Sequence[int], candidates: list[int], sightings: list[tuple[int, str]]
    ) -> None:
        """Note what the first pass saw. Only `candidates` need the second."""
        with self._transaction():
            self._insert("sightings", sightings, ["number", "subject"])
            # Once a candidate, always one: the graph may hold what it gave under an older KB.
            self._db.execute(
                """UPDATE articles SET is_candidate = true
                    WHERE number IN (SELECT unnest(?::BIGINT[]))""",
                [candidates],
            )
            self._db.execute(
                f"""UPDATE articles SET stage = if(is_candidate, {Stage.COUNTED}, {Stage.DONE})
                    WHERE number BETWEEN ? AND ? AND stage = {Stage.NEW}""",
                [numbers[0], numbers[-1]],
            )

    def record_done(self, up_to: int) -> None:
        self._db.execute(f"UPDATE articles SET stage = {Stage.DONE} WHERE number <= ?", [up_to])

    def sightings(self) -> list[tuple[Any, ...]]:
        """Each subject with a month and the number of articles that name it then."""
        return self._db.execute(
            """SELECT subject, date_trunc('month', date)::DATE, count(*)
               FROM sightings JOIN rows USING (number) GROUP BY ALL"""
        ).fetchall()

    def stories(self, ids: Sequence[str]) -> dict[str, str]:
        """The story of each of these articles that may yet give way to an earlier copy."""
        query = """SELECT id, story FROM rows
                   WHERE (date_is_capture OR date IS NULL) AND id IN (SELECT unnest(?::TEXT[]))"""
        return dict(self._db.execute(query, [list(ids)]).fetchall())

    def successors(self, ids: Sequence[str]) -> dict[str, str]:
        """For each of these articles that an earlier copy has displaced, that copy's id."""
        query = """WITH standing AS (FROM rows SEMI JOIN articles USING (number))
                   SELECT rows.id, arg_min(standing.id, standing.date)
                   FROM rows JOIN standing USING (story)
                   WHERE rows.id IN (SELECT unnest(?::TEXT[]))
                   GROUP BY rows.id HAVING NOT bool_or(standing.id = rows.id)"""
        return dict(self._db.execute(query, [list(ids)]).fetchall())

    def outlets(self) -> set[str | None]:
        return {row[0] for row in self._db.execute("SELECT DISTINCT outlet FROM rows").fetchall()}

    def main_language(self) -> str:
        return str(self._one("SELECT mode(lang) FROM rows JOIN articles USING (number)") or "en")

    def numbers(self, stage: Stage | None = None) -> list[int]:
        """The articles at one stage, or all of them, in the order in which they were read."""
        query = "SELECT number FROM articles WHERE stage = coalesce(?, stage) ORDER BY number"
        found = self._db.execute(query, [None if stage is None else int(stage)]).fetchnumpy()
        return cast(list[int], found["number"].tolist())

    def chunks(self, numbers: Sequence[int], size: int) -> Iterator[Chunk]:
        for start in range(0, len(numbers), size):
            wanted = list(numbers[start : start + size])
            self._db.register("wanted", pyarrow.table({"number": wanted}))
            values = self._db.execute(
                f"""SELECT {_COLUMNS} FROM rows SEMI JOIN wanted USING (number)
                    WHERE number BETWEEN ? AND ? ORDER BY number""",
                [wanted[0], wanted[-1]],
            ).fetchall()
            yield Chunk(wanted, values)

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]], columns: list[str]) -> None:
        if rows:
            self._db.register("batch", pyarrow.table([*zip(*rows, strict=True)], names=columns))
            self._db.execute(f"INSERT INTO {table} BY NAME FROM batch")

    def _one(self, query: str) -> Any:
        return self._db.execute(query).fetchall()[0][0]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.begin()
        try:
            yield
        except BaseException:
            self._db.rollback()
            raise
        self._db.commit()
