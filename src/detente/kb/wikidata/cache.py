"""What Wikidata has already sent, so that a fetch resumes and a refresh gets only the changes."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import orjson

from detente.errors import InputError
from detente.kb.entity import LABEL_LANGUAGES
from detente.kb.properties import STORED_PROPERTIES
from detente.pacing import Clock
from detente.settings import Settings
from detente.text import digest

RESUME_SECONDS = 24 * 60 * 60


class Cached(NamedTuple):
    value: Any
    is_fresh: bool
    """It was got lately by a fetch that did not finish, and so needs no checking."""


class ReplyCache:
    def __init__(self, database: sqlite3.Connection, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        database.execute("CREATE TABLE IF NOT EXISTS replies (key PRIMARY KEY, value)")
        database.execute("CREATE TABLE IF NOT EXISTS unfinished (key PRIMARY KEY, time)")

    def get(self, key: str) -> Cached:
        row = self._database.execute(
            "SELECT value, time > ? FROM replies LEFT JOIN unfinished USING (key) WHERE key = ?",
            (self._clock.time() - RESUME_SECONDS, key),
        ).fetchone()
        return Cached(orjson.loads(row[0]), bool(row[1])) if row else Cached(None, False)

    def put(self, values: Mapping[str, Any]) -> None:
        now = self._clock.time()
        with self._database as database:
            for key, value in values.items():
                database.execute("REPLACE INTO replies VALUES (?, ?)", (key, orjson.dumps(value)))
                database.execute("REPLACE INTO unfinished VALUES (?, ?)", (key, now))

    def finish(self) -> None:
        """From now on, everything is to be checked against Wikidata."""
        with self._database as database:
            database.execute("DELETE FROM unfinished")


@contextmanager
def open_cache(*, settings: Settings, clock: Clock = time) -> Iterator[ReplyCache]:
    # Records are trimmed before they are kept, so what is kept of them is part of the name.
    name = digest(
        settings.wikidata_sparql, settings.wikidata_api, *STORED_PROPERTIES, *LABEL_LANGUAGES
    )
    path = settings.cache / "wikidata" / f"{name}.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as database:
            yield ReplyCache(database, clock)
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"Cannot use the cache {path} ({error}); delete it, or set DETENTE_CACHE."
        ) from error
