"""One index for each knowledge base, found by a server alias that holds its digest."""

import contextlib
import itertools
import socket
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from detente.errors import ServiceError
from detente.kb.elastic.server import NOT_A_SEARCH_SERVER, SearchServer, error_type
from detente.kb.index import Alias
from detente.text import digest, name_key

# Raise this when documents, `Entity.names` or `name_key` change, so that old indexes go unused.
FORMAT = 1
ALIASES_PER_BULK = 5_000
NAMES_PER_SEARCH = 200
HITS_PER_PAGE = 1_000
# Servers limit a query's clauses, and the words past these are checked here.
WORDS_PER_QUERY = 32

# Words are split here and not by an analyser, so both back ends agree on what one is.
_DEFINITION = {
    "settings": {"number_of_shards": 1, "auto_expand_replicas": "0-1", "refresh_interval": -1},
    "mappings": {
        "dynamic": "strict",
        "properties": {
            "words": {"type": "keyword", "doc_values": False},
            "alias": {"type": "keyword", "index": False},
        },
    },
}
_REPLY_PARTS = ",".join(
    f"responses.{part}"
    for part in ("status", "error.type", "timed_out", "_shards.failed", "hits.hits.sort")
)

T = TypeVar("T")
Words = tuple[str, ...]


class ElasticIndex:
    def __init__(self, server: SearchServer, name: str) -> None:
        self._server = server
        self._name = name

    @classmethod
    def ensure(
        cls, server: SearchServer, aliases: Iterable[Alias], *, content: str, store: Path | None
    ) -> Self:
        """Index the aliases, unless the server already has those whose digest is `content`."""
        name = f"detente-v{FORMAT}-{content}"
        if not _indexes_behind(server, name):
            _build(server, name, aliases)
        if store:
            _swap(server, f"detente-store-{digest(socket.gethostname(), store.resolve())}", name)
        return cls(server, name)

    def lookup(self, names: Sequence[str]) -> list[tuple[Alias, ...]]:
        queries = [tuple(sorted(set(name_key(name).split()))) for name in names]
        found: dict[Words, tuple[Alias, ...]] = {(): ()}
        for batch in _batches(dict.fromkeys(filter(None, queries)), NAMES_PER_SEARCH):
            for words, hits in self._search(batch).items():
                aliases = (Alias(*hit.split(" ", 1)) for hit in hits)
                found[words] = tuple(sorted(filter(_has(words[WORDS_PER_QUERY:]), aliases)))
        return [found[words] for words in queries]

    def _search(self, queries: list[Words]) -> dict[Words, list[str]]:
        """Every hit, page after page: "Silva" alone may have tens of thousands."""
        hits: dict[Words, list[str]] = {words: [] for words in queries}
        while queries:
            body = [line for words in queries for line in ({}, _page(words, after=hits[words]))]
            path = f"/{self._name}/_msearch?filter_path={_REPLY_PARTS}"
            replies = self._server.request("POST", path, body).get("responses", [])
            if len(replies) != len(queries):
                raise self._server.failure("left some look-ups unanswered")
            unfinished = []
            for words, reply in zip(queries, replies, strict=True):
                if "error" in reply or reply["timed_out"] or reply["_shards"]["failed"]:
                    raise self._server.failure(f"failed a look-up{error_type(reply)}; try again")
                page = [hit["sort"][0] for hit in reply.get("hits", {}).get("hits", [])]
                hits[words] += page
                if len(page) == HITS_PER_PAGE:
                    unfinished.append(words)
            queries = unfinished
        return hits


def _page(words: Words, *, after: list[str]) -> dict[str, Any]:
    terms = [{"term": {"words": word}} for word in words[:WORDS_PER_QUERY]]
    return {
        "query": {"bool": {"filter": terms}},
        "sort": ["alias"],
        "size": HITS_PER_PAGE,
        "stored_fields": "_none_",
        "track_total_hits": False,
    } | ({"search_after": after[-1:]} if after else {})


def _has(words: Words) -> Callable[[Alias], bool]:
    return lambda alias: not words or set(words) <= set(name_key(alias.name).split())


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(itertools.islice(remaining, size)):
        yield batch


def _indexes_behind(server: SearchServer, name: str) -> list[str]:
    indexes = list(server.request("GET", f"/_alias/{name}", tolerate=[404]) or ())
    if not all(index.startswith("detente-") for index in indexes):
        raise server.failure(NOT_A_SEARCH_SERVER)
    return indexes


def _build(server: SearchServer, name: str, aliases: Iterable[Alias]) -> None:
    """Fill a new index, and only then give it the name by which it is found."""
    index = f"{name}-{uuid.uuid4().hex[:8]}"
    server.request("PUT", f"/{index}", _DEFINITION)
    published = None
    try:
        for batch in _batches(enumerate(aliases), ALIASES_PER_BULK):
            lines = [line for row, alias in batch for line in _document(row, alias)]
            reply = server.request("POST", f"/{index}/_bulk?filter_path=errors", lines)
            if reply.get("errors") is not False:
                raise server.failure("did not accept every name; see its log, and its free disk")
        server.request("POST", f"/{index}/_refresh")
        # An alias can have one write index, so of two that build at once only the first gets it.
        action = {"add": {"index": index, "alias": name, "is_write_index": True}}
        published = server.request("POST", "/_aliases", {"actions": [action]}, tolerate=[400, 500])
    finally:
        if not published:
            with contextlib.suppress(ServiceError):
                server.request("DELETE", f"/{index}")
    if not published and not _indexes_behind(server, name):
        raise server.failure("would not give the new index its alias; see its log")


def _document(row: int, alias: Alias) -> tuple[object, object]:
    # With an id of its own, a document that is sent again after a failure is stored once.
    document = {"words": name_key(alias.name).split(), "alias": " ".join(alias)}
    return {"index": {"_id": str(row)}}, document


def _swap(server: SearchServer, holder: str, name: str) -> None:
    """Move a store's alias to its present index, and delete the last if no other store holds it."""
    present = _indexes_behind(server, name)
    former = _indexes_behind(server, holder)
    if former == present:
        return
    actions = [{"remove": {"index": index, "alias": holder}} for index in former]
    actions += [{"add": {"index": index, "alias": holder}} for index in present]
    # Another process of this store may have done all this a moment ago.
    server.request("POST", "/_aliases", {"actions": actions}, tolerate=[404])
    for index in set(former) - set(present):
        reply = server.request("GET", f"/{index}/_alias", tolerate=[404])
        if reply and not any(held.startswith("detente-store-") for held in reply[index]["aliases"]):
            server.request("DELETE", f"/{index}", tolerate=[404])
