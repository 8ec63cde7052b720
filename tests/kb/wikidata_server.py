"""Wikidata on loopback: real SPARQL over an Oxigraph store, and `wbgetentities` over records."""

import json
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, QueryResultsFormat, Store

from detente.settings import Settings
from tests.kb.loopback import Reply, serving

WD = "http://www.wikidata.org/entity/"
P = "http://www.wikidata.org/prop/"
ONTOLOGY = "http://wikiba.se/ontology#"
LABEL = NamedNode("http://www.w3.org/2000/01/rdf-schema#label")
ALIAS = NamedNode("http://www.w3.org/2004/02/skos/core#altLabel")
DATE_TIME = NamedNode("http://www.w3.org/2001/XMLSchema#dateTime")
HIGHEST_ID = 2**31


class Request(NamedTuple):
    path: str
    params: dict
    agent: str


@pytest.fixture
def wikidata(monkeypatch, tmp_path):
    """An empty Wikidata, which the environment's settings and `.settings` both point to."""
    fake = FakeWikidata()
    with serving(fake.answer) as url:
        monkeypatch.setenv("DETENTE_WIKIDATA_SPARQL", f"{url}/sparql")
        monkeypatch.setenv("DETENTE_WIKIDATA_API", f"{url}/w/api.php")
        monkeypatch.setenv("DETENTE_CONTACT", "desk@example.org")
        monkeypatch.setenv("DETENTE_CACHE", str(tmp_path / "wikidata-cache"))
        fake.settings = Settings.from_environment()
        yield fake


class FakeWikidata:
    def __init__(self):
        self.records = {}
        self.redirects = {}
        self.requests = []
        self.entities_per_reply = 50
        self.interfere = lambda request, reply: reply
        """Set this to send something other than the right reply."""
        self._store = Store()

    def put(self, *records):
        """Create or edit entities; each edit is a new revision."""
        for record in records:
            qid = record["id"]
            revision = self.records.get(qid, {}).get("lastrevid", 0) + 1
            self.records[qid] = {"lastrevid": revision} | record
        self._store = Store()
        self._store.extend(quad for record in self.records.values() for quad in _quads(record))

    def answer(self, handler):
        url = urlsplit(handler.path)
        request = Request(url.path, dict(parse_qsl(url.query)), handler.headers["User-Agent"])
        self.requests.append(request)
        respond = self._query if request.path == "/sparql" else self._get_entities
        return self.interfere(request, respond(request.params))

    def _query(self, params):
        solutions = self._store.query(params["query"])
        body = solutions.serialize(format=QueryResultsFormat.JSON)
        return Reply(body, headers=(("Content-Type", "application/sparql-results+json"),))

    def _get_entities(self, params):
        ids = params["ids"].split("|")
        if len(ids) > 50:
            return api_error("toomanyvalues")
        for qid in ids:
            if not re.fullmatch(r"Q[1-9]\d*", qid) or int(qid[1:]) > HIGHEST_ID:
                return api_error("no-such-entity", id=qid)
        parts = {"type", "id", *params["props"].replace("info", "lastrevid").split("|")}
        entities = {qid: self._entity(qid, parts) for qid in ids[: self.entities_per_reply]}
        return Reply(json.dumps({"entities": entities, "success": 1}).encode())

    def _entity(self, qid, parts):
        record = self.records.get(self.redirects.get(qid, qid))
        if record is None:
            return {"id": qid, "missing": ""}
        return {key: value for key, value in record.items() if key in parts}


def api_error(code, *, headers=(), **details):
    return Reply(json.dumps({"error": {"code": code, **details}}).encode(), headers=headers)


def _quads(record):
    subject = NamedNode(WD + record["id"])
    for lang, label in (record.get("labels") or {}).items():
        yield from _name(subject, LABEL, label["value"], lang)
    for lang, aliases in (record.get("aliases") or {}).items():
        for alias in aliases:
            yield from _name(subject, ALIAS, alias["value"], lang)
    for pid, claims in (record.get("claims") or {}).items():
        best = "preferred" if any(claim["rank"] == "preferred" for claim in claims) else "normal"
        for claim in claims:
            node = NamedNode(f"{WD}statement/{claim['id'].replace('$', '-')}")
            rank = NamedNode(f"{ONTOLOGY}{claim['rank'].title()}Rank")
            yield Quad(subject, NamedNode(P + pid), node)
            yield Quad(node, NamedNode(f"{ONTOLOGY}rank"), rank)
            if (value := _term(claim["mainsnak"])) is not None:
                yield Quad(node, NamedNode(f"{P}statement/{pid}"), value)
                if claim["rank"] == best:
                    yield Quad(subject, NamedNode(f"{P}direct/{pid}"), value)


def _name(subject, predicate, text, lang):
    if re.fullmatch(r"[a-z]{2,3}(-[a-z]{2})?", lang):
        yield Quad(subject, predicate, Literal(text, language=lang))


def _term(snak):
    if snak["snaktype"] != "value":
        return BlankNode() if snak["snaktype"] == "somevalue" else None
    match snak["datavalue"]["value"]:
        case str(text):
            return Literal(text)
        case {"time": time}:
            return Literal(time.removeprefix("+").replace("-00", "-01"), datatype=DATE_TIME)
        case {"numeric-id": number}:
            return NamedNode(f"{WD}Q{number}")
    return None
