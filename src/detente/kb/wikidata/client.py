"""One request at a time to Wikidata's query service and API, at the pace that it asks for."""

import time
import urllib.error
from collections.abc import Callable, Iterable, Iterator
from email.utils import parsedate_to_datetime
from functools import partial
from http.client import HTTPException
from importlib.metadata import version
from typing import Any, Protocol, TypeVar

import httpx
import orjson
from SPARQLWrapper import JSON, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

from detente.errors import InputError, ServiceError
from detente.kb.selection import Progress
from detente.kb.wikibase import Record
from detente.settings import Settings

IDS_PER_REQUEST = 50
SECONDS_BETWEEN_REQUESTS = 60 / 200
ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 900
TIMEOUT_SECONDS = 90
MAX_LAG_SECONDS = 5

T = TypeVar("T")


class Clock(Protocol):
    def time(self) -> float: ...
    def sleep(self, seconds: float, /) -> None: ...


class _TryAgainError(Exception):
    def __init__(self, cause: str, retry_after: str | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class WikidataClient:
    def __init__(
        self, session: httpx.Client, *, settings: Settings, progress: Progress, clock: Clock = time
    ) -> None:
        self._session = session
        self._settings = settings
        self._agent = _user_agent(settings.contact)
        self._progress = progress
        self._clock = clock
        self._last_request = 0.0
        for name in ("wikidata_sparql", "wikidata_api"):
            if not getattr(settings, name).startswith(("http://", "https://")):
                raise InputError(f"DETENTE_{name.upper()} must be an http or https address.")

    def select(self, query: str) -> list[dict[str, str]]:
        """The rows of a SELECT query."""
        return self._persist(lambda: self._select(query))

    def get(self, ids: Iterable[str], *, parts: str) -> Iterator[dict[str, Record]]:
        """Batch after batch of records by the id asked for, leaving out those that do not exist."""
        pending = sorted(ids)
        while pending:
            batch = pending[:IDS_PER_REQUEST]
            records = self._persist(partial(self._get, batch, parts))
            # A reply that would be too big holds only some of the batch.
            pending[:IDS_PER_REQUEST] = [qid for qid in batch if qid not in records]
            yield {qid: record for qid, record in records.items() if "missing" not in record}

    def _select(self, query: str) -> list[dict[str, str]]:
        endpoint = SPARQLWrapper(
            self._settings.wikidata_sparql, returnFormat=JSON, agent=self._agent
        )
        endpoint.setTimeout(TIMEOUT_SECONDS)
        endpoint.setQuery(query)
        try:
            with endpoint.query().response as response:
                rows = _parse(response.read(), "results")["results"]["bindings"]
        except urllib.error.HTTPError as error:
            raise _failure(error.code, error.headers.get("Retry-After")) from None
        except EndPointInternalError:
            raise _TryAgainError("a query failed or ran out of time") from None
        except SPARQLWrapperException as error:
            raise ServiceError(
                f"Wikidata's query service refused a query ({type(error).__name__}); "
                "check DETENTE_WIKIDATA_SPARQL."
            ) from None
        return [{name: term["value"] for name, term in row.items()} for row in rows]

    def _get(self, ids: list[str], parts: str) -> dict[str, Record]:
        response = self._session.get(
            self._settings.wikidata_api,
            params={
                "action": "wbgetentities",
                "ids": "|".join(ids),
                "props": parts,
                "format": "json",
                "maxlag": MAX_LAG_SECONDS,
            },
            headers={"User-Agent": self._agent},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=True,
        )
        retry_after = response.headers.get("Retry-After")
        if not response.is_success:
            raise _failure(response.status_code, retry_after)
        reply = _parse(response.content, "entities", "error")
        if error := reply.get("error"):
            code = str(error.get("code"))
            if error.get("id") in ids:
                return {error["id"]: {"missing": ""}}
            if code in ("maxlag", "ratelimited", "readonly") or code.startswith("internal"):
                raise _TryAgainError(f"it is busy, with {code!r}", retry_after)
            raise ServiceError(f"Wikidata refused a request for entities, with {code!r}.")
        records = {qid: reply["entities"][qid] for qid in ids if qid in reply["entities"]}
        if not records:
            raise _TryAgainError("its answer lacked the entities asked for")
        return records

    def _persist(self, request: Callable[[], T]) -> T:
        attempt = 1
        while True:
            since = self._clock.time() - self._last_request
            self._clock.sleep(SECONDS_BETWEEN_REQUESTS - min(abs(since), SECONDS_BETWEEN_REQUESTS))
            self._last_request = self._clock.time()
            try:
                return request()
            except _TryAgainError as error:
                cause, asked = str(error), self._seconds(error.retry_after)
            except (OSError, HTTPException, httpx.HTTPError) as error:
                cause, asked = f"the connection failed, with {type(error).__name__}", None
            wait = 2 ** (attempt - 1) if asked is None else asked
            if attempt == ATTEMPTS or wait > LONGEST_WAIT_SECONDS:
                when = f"in {asked:.0f} seconds" if asked else "later"
                raise ServiceError(f"Wikidata did not answer ({cause}); run this again {when}.")
            self._progress(f"Wikidata did not answer ({cause}); waiting {wait:.0f} s")
            self._clock.sleep(wait)
            attempt += 1

    def _seconds(self, retry_after: str | None) -> float | None:
        """The header holds a number of seconds or a date."""
        if retry_after and retry_after.isdecimal():
            return int(retry_after)
        try:
            return max(0, parsedate_to_datetime(retry_after or "").timestamp() - self._clock.time())
        except ValueError:
            return None


def _user_agent(contact: str) -> str:
    contact = contact.strip()
    if not (contact and contact.isascii() and contact.isprintable()):
        raise InputError(
            "Wikidata asks who is calling: set DETENTE_CONTACT to your e-mail or web address, "
            "in plain ASCII."
        )
    return f"Detente/{version('detente')} ({contact})"


def _failure(status: int, retry_after: str | None) -> Exception:
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return _TryAgainError("too many requests", retry_after or "60")
    if httpx.codes.is_server_error(status):
        return _TryAgainError(f"HTTP {status}", retry_after)
    return ServiceError(
        f"Wikidata refused a request with HTTP {status}; check DETENTE_CONTACT and its addresses."
    )


def _parse(body: bytes, *keys: str) -> Any:
    """A query that runs out of time has already been sent as HTTP 200; only its JSON tells."""
    try:
        reply = orjson.loads(body)
    except orjson.JSONDecodeError:
        reply = None
    if not isinstance(reply, dict) or reply.keys().isdisjoint(keys):
        raise _TryAgainError("its answer was cut off, or was not the JSON asked for")
    return reply
