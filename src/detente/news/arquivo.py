"""Headlines from Arquivo.pt, the Portuguese web archive, found by its full-text search."""

import datetime
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import orjson

from detente.errors import InputError, ServiceError
from detente.pacing import Clock, Pace, TryAgainError, passing_failure
from detente.settings import Settings

MOST_RESULTS = 500
"""What one search gives, however many pages match."""

# It blocks for good whoever passes 250 requests a minute.
_SECONDS_BETWEEN_REQUESTS = 60 / 120
_TIMEOUT_SECONDS = 90

Item = dict[str, Any]


class Search(NamedTuple):
    name: str
    site: str
    since: datetime.date
    until: datetime.date

    def halves(self) -> tuple["Search", "Search"]:
        middle = self.since + (self.until - self.since) // 2
        return self._replace(until=middle), self._replace(since=middle + datetime.timedelta(1))

    def __str__(self) -> str:
        return f"{self.name} on {self.site}, {self.since} to {self.until}"


class Arquivo:
    def __init__(
        self,
        session: httpx.Client,
        *,
        settings: Settings,
        progress: Callable[[str], None],
        clock: Clock = time,
    ) -> None:
        self._session, self._address, self._progress = session, settings.arquivo_api, progress
        self._pace = Pace("Arquivo.pt", _SECONDS_BETWEEN_REQUESTS, progress, clock)

    def collect(
        self,
        names: Sequence[str],
        sites: Sequence[str],
        since: datetime.date,
        until: datetime.date,
        out: Path,
    ) -> int:
        """Add to `out` what earlier runs have not searched for, and return how many rows."""
        journal = out.with_name(f"{out.name}.searched")
        done, size = _read_journal(journal, out)
        searches = [Search(name, site, since, until) for name, site in product(names, sites)]
        added = 0
        with journal.open("ab", buffering=0) as searched, out.open("ab") as news:
            news.truncate(size)  # Of a search that was stopped, nothing stays.
            for number, search in enumerate(searches, 1):
                if str(search) in done:
                    continue
                rows = [_as_row(item) for item in self._all_of(search)]
                size += news.write(b"".join(rows))
                news.flush()
                searched.write(b"\n" + orjson.dumps([str(search), size]))
                added += len(rows)
                self._progress(f"{number:,}/{len(searches):,}: {len(rows):,} pages for {search}")
        return added

    def _all_of(self, search: Search) -> Iterator[Item]:
        """A period with more results than one search gives is halved."""
        items: list[Item] = []
        while len(items) < MOST_RESULTS:
            reply = self._pace.persist(partial(self._get, search, len(items)))
            items += reply["response_items"]
            if not (reply["response_items"] and reply.get("next_page")):
                break
        if len(items) < MOST_RESULTS:
            yield from items
        elif search.since == search.until:
            self._progress(f"Arquivo.pt gives only the first {MOST_RESULTS} pages for {search}")
            yield from items
        else:
            for half in search.halves():
                yield from self._all_of(half)

    def _get(self, search: Search, offset: int) -> dict[str, Any]:
        phrase = search.name.replace('"', " ")
        params = {
            "q": f'"{phrase}"',
            "siteSearch": search.site,
            "from": f"{search.since:%Y%m%d}000000",
            "to": f"{search.until:%Y%m%d}235959",
            "offset": str(offset),
            "maxItems": str(MOST_RESULTS - offset),
        }
        reply = self._session.get(self._address, params=params, timeout=_TIMEOUT_SECONDS)
        if again := passing_failure(reply.status_code, reply.headers.get("Retry-After")):
            raise again
        if not reply.is_success:
            raise ServiceError(f"Arquivo.pt refused {search} with HTTP {reply.status_code}.")
        try:
            found: dict[str, Any] = orjson.loads(reply.content)
            found["response_items"] = list(found["response_items"])
        except (ValueError, KeyError, TypeError):
            raise TryAgainError("its answer was not the JSON asked for") from None
        return found


def _as_row(item: Item) -> bytes:
    """The archive's address holds the original one, and shows that the date is a capture."""
    row = {"title": item.get("title"), "url": item.get("linkToArchive")}
    return orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)


def _read_journal(journal: Path, out: Path) -> tuple[set[str], int]:
    """The finished searches, and the length of `out` after the last of them."""
    length = out.stat().st_size if out.exists() else 0
    if length and not journal.exists():
        raise InputError(f"{out} exists and is no earlier search's; name another file.")
    lines = journal.read_bytes().splitlines() if journal.exists() else []
    sizes = dict(orjson.loads(line) for line in lines if line.endswith(b"]"))
    size = max(sizes.values(), default=0)
    if size > length:
        raise InputError(f"{out} has lost rows; delete it and {journal} to search afresh.")
    return set(sizes), size
