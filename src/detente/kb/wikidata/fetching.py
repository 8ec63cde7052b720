"""A knowledge base from the live Wikidata."""

import time
from collections.abc import Collection, Iterator

import httpx

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity
from detente.kb.selection import CountryName, Progress, Selection, gather
from detente.kb.wikibase import ENTITY_PREFIX, QID, Record, from_record, to_record
from detente.kb.wikidata import queries
from detente.kb.wikidata.cache import ReplyCache, open_cache
from detente.kb.wikidata.client import WikidataClient
from detente.pacing import Clock
from detente.settings import Settings

_WHOLE = "info|labels|aliases|descriptions|claims|sitelinks"
_BATCHES_PER_REPORT = 10


def fetch_knowledge_base(
    selection: Selection,
    *,
    settings: Settings,
    progress: Progress = lambda message: None,
    clock: Clock = time,
) -> KnowledgeBase:
    """Resume an interrupted fetch, or else download whatever is new or changed."""
    with httpx.Client() as session, open_cache(settings=settings, clock=clock) as cache:
        client = WikidataClient(session, settings=settings, progress=progress, clock=clock)
        kb = gather(WikidataSource(client, cache, progress), selection, progress=progress)
        cache.finish()
    return kb


class WikidataSource:
    def __init__(self, client: WikidataClient, cache: ReplyCache, progress: Progress) -> None:
        self._client = client
        self._cache = cache
        self._progress = progress

    def country_names(self) -> Iterator[CountryName]:
        for row in self._rows(queries.country_names()):
            qid = row["item"].removeprefix(ENTITY_PREFIX)
            yield CountryName(qid, row.get("code") or row["name"], is_code="code" in row)

    def select(self, countries: Collection[str], *, nations: bool) -> set[str]:
        ids: set[str] = set()
        planned = list(queries.selection(countries, nations=nations))
        for number, query in enumerate(planned, start=1):
            ids.update(row["item"].removeprefix(ENTITY_PREFIX) for row in self._rows(query))
            self._progress(f"Query {number} of {len(planned)}: {len(ids):,} selected")
        return set(filter(QID.fullmatch, ids))

    def entities(self, ids: Collection[str]) -> list[Entity]:
        cached = {qid: self._cache.get(qid) for qid in ids}
        records = {qid: record for qid, (record, is_fresh) in cached.items() if is_fresh}
        doubtful = [qid for qid in ids if cached[qid].value and qid not in records]
        for batch in self._get("Checking", doubtful, parts="info"):
            unchanged = {
                qid: cached[qid].value
                for qid, info in batch.items()
                if _version(info) == _version(cached[qid].value)
            }
            self._cache.put(unchanged)
            records |= unchanged
        for batch in self._get("Downloading", set(ids) - records.keys(), parts=_WHOLE):
            trimmed = {qid: _trimmed(qid, record) for qid, record in batch.items()}
            self._cache.put(trimmed)
            records |= trimmed
        return list(map(from_record, records.values()))

    def labels(self, ids: Collection[str]) -> list[Entity]:
        cached = {qid: self._cache.get(f"label {qid}") for qid in ids}
        labels = {qid: value for qid, (value, is_fresh) in cached.items() if is_fresh}
        for batch in self._get("Labelling", set(ids) - labels.keys(), parts="labels"):
            found = {qid: from_record(record).labels for qid, record in batch.items()}
            self._cache.put({f"label {qid}": value for qid, value in found.items()})
            labels |= found
        return [Entity(id=qid, labels=value) for qid, value in labels.items()]

    def _rows(self, query: str) -> list[dict[str, str]]:
        cached = self._cache.get(query)
        if cached.is_fresh:
            return list(cached.value)
        rows = self._client.select(query)
        self._cache.put({query: rows})
        return rows

    def _get(self, doing: str, ids: Collection[str], *, parts: str) -> Iterator[dict[str, Record]]:
        done = 0
        for number, batch in enumerate(self._client.get(ids, parts=parts)):
            done += len(batch)
            if number % _BATCHES_PER_REPORT == 0:
                self._progress(f"{doing} entities: {done:,} of {len(ids):,}")
            yield batch


def _version(record: Record) -> tuple[object, object]:
    return record.get("id"), record.get("lastrevid")


def _trimmed(asked: str, record: Record) -> Record:
    if record.get("id") != asked:
        record = {**record, "redirects": {"from": asked}}
    return to_record(from_record(record))
