"""One request at a time to Wikidata's query service and API, at the pace that it asks for."""

import time
import urllib.error
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.metadata import version
from typing import Any

import httpx
import orjson
from SPARQLWrapper import JSON, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

from detente.errors import InputError, ServiceError
from detente.kb.selection import Progress
from detente.kb.wikibase import Record
from detente.pacing import Clock, Pace, TryAgainError, passing_failure
from detente.settings import Settings

IDS_PER_REQUEST = 50
SECONDS_BETWEEN_REQUESTS = 60 / 200
TIMEOUT_SECONDS = 90
MAX_LAG_SECONDS = 5


class WikidataClient:
    def __init__(
        self, session: httpx.Client, *, settings: Settings, progress: Progress, clock: Clock = time
    ) -> None:
        self._session = session
        self._settings = settings
        self._agent = _user_agent(settings.contact)
        self._pace = Pace("Wikidata", SECONDS_BETWEEN_REQUESTS, progress, clock)
        for name in ("wikidata_sparql", "wikidata_api"):
            if not getattr(settings, name).startswith(("http://", "https://")):
                raise InputError(f"DETENTE_{name.upper()} must be an http or https address.")

    def select(self, query: str) -> list[dict[str, str]]:
        """The rows of a SELECT query."""
        return self._pace.persist(lambda: self._select(query))

    def get(self, ids: Iterable[str], *, parts: str) -> Iterator[dict[str, Record]]:
        """Batch after batch of records by the id asked for, leaving out those that do not exist."""
        pending = sorted(ids)
        while pending:
            batch = pending[:IDS_PER_REQUEST]
            records = self._pace.persist(partial(self._get, batch, parts))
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
            raise TryAgainError("a query failed or ran out of time") from None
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
                raise TryAgainError(f"it is busy, with {code!r}", retry_after)
            raise ServiceError(f"Wikidata refused a request for entities, with {code!r}.")
        records = {qid: reply["entities"][qid] for qid in ids if qid in reply["entities"]}
        if not records:
            raise TryAgainError("its answer lacked the entities asked for")
        return records


def _user_agent(contact: str) -> str:
    contact = contact.strip()
    if not (contact and contact.isascii() and contact.isprintable()):
        raise InputError(
            "Wikidata asks who is calling: set DETENTE_CONTACT to your e-mail or web address, "
            "in plain ASCII."
        )
    return f"Detente/{version('detente')} ({contact})"


def _failure(status: int, retry_after: str | None) -> Exception:
    return passing_failure(status, retry_after) or ServiceError(
        f"Wikidata refused a request with HTTP {status}; check DETENTE_CONTACT and its addresses."
    )


def _parse(body: bytes, *keys: str) -> Any:
    """A query that runs out of time has already been sent as HTTP 200; only its JSON tells."""
    try:
        reply = orjson.loads(body)
    except orjson.JSONDecodeError:
        reply = None
    if not isinstance(reply, dict) or reply.keys().isdisjoint(keys):
        raise TryAgainError("its answer was cut off, or was not the JSON asked for")
    return reply
