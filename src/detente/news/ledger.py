"""Every row that was ever read, which duplicate stands for each story, and how far it has got."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import pyarrow

from detente.news.database import Database
from detente.news.duplicates import HEADLINE, STANDING
from detente.news.entries import Choice, Chunk, Copy, Stage
from detente.news.rows import Row
from detente.records import LANGUAGES, Article

LEDGER_FILE = "news.duckdb"

_FIELDS = Article._fields
_ROWS_PER_INSERT = 20_000
_ROWS_PER_ELECTION = 300_000

# The last three tables hold work that is owed, so that whatever follows a crash does it.
_SCHEMA = """
CREATE TABLE rows (
    number BIGINT, source TEXT, line BIGINT, id TEXT, story TEXT, title TEXT, text TEXT,
    lang TEXT, date DATE, date_is_capture BOOLEAN, url TEXT, original_url TEXT, outlet TEXT,
    country TEXT, revision SMALLINT);
CREATE TABLE articles (number BIGINT, stage TINYINT, is_candidate BOOLEAN);
CREATE TABLE sightings (number BIGINT, subject TEXT);
CREATE TABLE unsettled (headline TEXT);
CREATE TABLE displaced (id TEXT);
CREATE TABLE forgotten (id TEXT);
"""
_NOT_TEXT = {
    "number": "i8",
    "line": "i8",
    "date": "date32",
    "date_is_capture": "bool",
    "revision": "i2",
}
# Stated, since to infer them takes as long as to convert the values.
_ROW_TYPES = pyarrow.schema(
    (name, _NOT_TEXT.get(name, "str")) for name in ("number", "source", "line", *_FIELDS)
)
_IN_LANGUAGE = f"lang IN {LANGUAGES}"
_COPIES = f"""WITH found AS ({STANDING}) FROM found WHERE standing IN (
    SELECT standing FROM found JOIN rows USING (number) SEMI JOIN named USING (id))"""


class Ledger(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _SCHEMA)

    def add(self, rows: Iterable[Row]) -> None:
        """Keep the rows that their source has not given before: all of them or, on error, none."""
        with self._transaction():
            (last,) = self._column("SELECT coalesce(max(number), 0) FROM rows")
            self._insert_all("rows", _tables(iter(rows), first=last + 1))
            self._db.execute(
                f"""DELETE FROM rows WHERE number IN (
                        SELECT number FROM (FROM rows WHERE number > {last}) AS new
                        SEMI JOIN (FROM rows WHERE number <= {last}) AS old
                        ON new.id = old.id AND new.source = old.source AND new.line = old.line
                        AND hash(new.lang, new.url, new.outlet, new.country, new.revision)
                          = hash(old.lang, old.url, old.outlet, old.country, old.revision));
                    INSERT INTO unsettled SELECT {HEADLINE} FROM rows WHERE number > {last}"""
            )

    def elect(self) -> None:
        """Choose each story's row afresh, wherever rows have come or gone."""
        (count,) = self._column("SELECT count(*) FROM unsettled")
        parts = -(-count // _ROWS_PER_ELECTION)
        with self._transaction():
            self._db.execute("CREATE OR REPLACE TEMP TABLE won (number BIGINT, is_won BOOLEAN)")
            for part in range(parts):
                self._choose(f"FROM unsettled WHERE hash(headline) % {parts} = {part}")
                self._db.execute(
                    f"INSERT INTO won SELECT number, number = standing FROM ({STANDING})"
                )
            self._dismiss(
                "SELECT number FROM won SEMI JOIN articles USING (number) WHERE NOT is_won"
            )
            self._db.execute(
                f"""INSERT INTO articles SELECT number, {Stage.NEW}, false FROM won
                    ANTI JOIN articles USING (number) WHERE is_won ORDER BY number;
                    TRUNCATE unsettled; DROP TABLE won"""
            )

    def forget(self, choice: Choice) -> int:
        """Drop some rows, and return how many. Call `elect` next."""
        with self._transaction():
            self._insert("forgotten", [(each,) for each in choice.articles], ["id"])
            self._insert("displaced", [(each,) for each in choice.articles], ["id"])
            self._choose_by_id(choice.articles)
            self._db.execute(
                f"""CREATE OR REPLACE TEMP TABLE going AS
                    SELECT number, id, {HEADLINE} AS headline FROM rows
                    WHERE source IN ?::TEXT[] OR outlet IN ?::TEXT[] OR id IN (FROM named)
                    OR number IN (SELECT number FROM ({_COPIES}))""",
                [list(choice.sources), list(choice.outlets)],
            )
            self._dismiss("SELECT number FROM going")
            self._db.execute(
                """INSERT INTO forgotten SELECT id FROM going;
                   INSERT INTO unsettled SELECT headline FROM going;
                   DELETE FROM rows WHERE number IN (SELECT number FROM going)"""
            )
            return int(self._column("SELECT count(*) FROM going")[0])

    def withdraw_displaced(self, withdraw: Callable[[list[str]], None]) -> None:
        """Hand over the ids of the articles that no longer stand, or stand on another row."""
        withdraw(self._column("SELECT DISTINCT id FROM displaced"))
        self._db.execute("TRUNCATE displaced")

    def purge_forgotten(self, purge: Callable[[list[str]], None]) -> None:
        """Hand over the ids of the articles of which no row is left."""
        if ids := self._column("SELECT DISTINCT id FROM forgotten ANTI JOIN rows USING (id)"):
            purge(ids)
        self._db.execute("TRUNCATE forgotten")

    def owes_a_removal(self) -> bool:
        return bool(self._column("FROM forgotten LIMIT 1"))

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
            self._db.register("wanted", pyarrow.table({"number": pyarrow.array(candidates, "i8")}))
            # Once a candidate, always one: the graph may hold what it gave under an older KB.
            is_candidate = "is_candidate OR number IN (FROM wanted)"
            self._db.execute(
                f"""UPDATE articles SET is_candidate = {is_candidate},
                        stage = if({is_candidate}, {Stage.COUNTED}, {Stage.DONE})
                    WHERE number BETWEEN {numbers[0]} AND {numbers[-1]} AND stage = {Stage.NEW}"""
            )

    def record_done(self, up_to: int) -> None:
        self._db.execute(
            f"""UPDATE articles SET stage = {Stage.DONE}
                WHERE stage = {Stage.COUNTED} AND number <= {up_to}"""
        )

    def has_links(self) -> bool:
        """Whether some build has ended, or has got as far as linking names."""
        is_done = f"stage = {Stage.DONE}"
        query = f"""SELECT 1 FROM articles
                    HAVING bool_and({is_done}) OR bool_or(is_candidate AND {is_done})"""
        return bool(self._column(query))

    def sightings(self) -> list[tuple[Any, ...]]:
        """Each subject with a month and the number of articles that name it then."""
        return self._db.execute(
            """SELECT subject, date_trunc('month', date)::DATE, count(*)
               FROM sightings JOIN rows USING (number) GROUP BY ALL"""
        ).fetchall()

    def stories(self, ids: Sequence[str]) -> dict[str, str]:
        query = "SELECT id, story FROM rows WHERE id IN (SELECT unnest(?::TEXT[]))"
        return dict(self._db.execute(query, [list(ids)]).fetchall())

    def copies(self, ids: Sequence[str]) -> list[Copy]:
        """The rows of these articles, and all their duplicates."""
        self._choose_by_id(ids)
        query = f"""SELECT own.id, standing, best.id,
                           own.story = best.story AND own.revision = best.revision
                    FROM ({_COPIES}) JOIN rows AS own USING (number)
                    JOIN rows AS best ON best.number = standing"""
        return list(map(Copy._make, self._db.execute(query).fetchall()))

    def sources(self) -> dict[str, int]:
        """How many rows each gave."""
        return dict(self._db.execute("SELECT source, count(*) FROM rows GROUP BY 1").fetchall())

    def outlets(self) -> set[str | None]:
        return set(self._column("SELECT DISTINCT outlet FROM rows"))

    def articles_called(self, name: str) -> list[str]:
        """The ids of the articles that have this id or address."""
        return self._column("SELECT DISTINCT id FROM rows WHERE ? IN (id, url, original_url)", name)

    def main_language(self) -> str:
        (lang,) = self._column("SELECT mode(lang) FROM rows JOIN articles USING (number)")
        return str(lang or "en")

    def workload(self, stage: Stage | None = None) -> dict[str, int]:
        """The characters, by language, of the articles that have got no further than a stage."""
        query = """SELECT lang, sum(strlen(title) + strlen(text)) FROM rows
                   SEMI JOIN (FROM articles WHERE stage <= coalesce(?, stage)) USING (number)
                   GROUP BY lang"""
        return dict(self._db.execute(query, [None if stage is None else int(stage)]).fetchall())

    def numbers(self, stage: Stage | None = None) -> list[int]:
        """The articles at one stage, or all of them, in the order in which they were read."""
        query = "SELECT number FROM articles WHERE stage = coalesce(?, stage) ORDER BY number"
        found = self._db.execute(query, [None if stage is None else int(stage)]).fetchnumpy()
        return cast(list[int], found["number"].tolist())

    def chunks(self, numbers: Sequence[int], size: int) -> Iterator[Chunk]:
        return (self.chunk(numbers[at : at + size]) for at in range(0, len(numbers), size))

    def chunk(self, numbers: Sequence[int]) -> Chunk:
        self._db.register("wanted", pyarrow.table({"number": numbers}))
        table = self._db.sql(
            f"""SELECT {", ".join(_FIELDS)} FROM rows SEMI JOIN wanted USING (number)
                WHERE number BETWEEN {numbers[0]} AND {numbers[-1]} ORDER BY number"""
        ).to_arrow_table()
        return Chunk(list(numbers), table)

    def _choose(self, headlines: str) -> None:
        """Point `STANDING` at the rows with these headlines."""
        self._db.execute(
            f"""CREATE OR REPLACE TEMP VIEW chosen AS
                FROM rows WHERE {_IN_LANGUAGE} AND {HEADLINE} IN ({headlines})"""
        )

    def _choose_by_id(self, ids: Sequence[str]) -> None:
        self._db.register("named", pyarrow.table({"id": pyarrow.array(ids, "str")}))
        self._choose(f"SELECT {HEADLINE} FROM rows SEMI JOIN named USING (id)")

    def _dismiss(self, numbers: str) -> None:
        self._db.execute(
            f"""INSERT INTO displaced SELECT id FROM articles JOIN rows USING (number)
                    WHERE is_candidate AND number IN ({numbers});
                DELETE FROM sightings WHERE number IN ({numbers});
                DELETE FROM articles WHERE number IN ({numbers})"""
        )


def _tables(rows: Iterator[Row], *, first: int) -> Iterator[pyarrow.Table]:
    while batch := list(itertools.islice(rows, _ROWS_PER_INSERT)):
        sources, lines, articles = zip(*batch, strict=True)
        columns = [range(first, first + len(batch)), sources, lines, *zip(*articles, strict=True)]
        yield pyarrow.table(columns, schema=_ROW_TYPES)
        first += len(batch)
