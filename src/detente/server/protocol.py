"""`/sparql`: the query operation of the SPARQL 1.1 Protocol, and the service description."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import mimeparse  # type: ignore[import-untyped]
from pyoxigraph import BlankNode, NamedNode, RdfFormat, Triple, serialize
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from detente.graph.guard import READ_ONLY
from detente.graph.messages import RESULTS_JSON, TURTLE, FormatError, Query, QueryError
from detente.graph.querying import check_size
from detente.graph.vocabulary import RDF
from detente.server.backend import backend_of
from detente.server.forms import FORM, Fields, content_type, read_fields
from detente.server.site import address_of
from detente.settings import Settings

# In our order of preference, for a client that has none, each with the W3C's name for it.
ROW_FORMATS = {
    RESULTS_JSON: "SPARQL_Results_JSON",
    "application/sparql-results+xml": "SPARQL_Results_XML",
    "text/csv": "SPARQL_Results_CSV",
    "text/tab-separated-values": "SPARQL_Results_TSV",
}
TRIPLE_FORMATS = {
    TURTLE: "Turtle",
    "application/n-triples": "N-Triples",
    "application/rdf+xml": "RDF_XML",
    "application/ld+json": "JSON-LD",
    "application/n-quads": "N-Quads",
    "application/trig": "TriG",
    "text/n3": "N3",
}
_ROW_TYPES = (*ROW_FORMATS, "application/json", "application/xml")
_TRIPLE_TYPES = (*TRIPLE_FORMATS, "application/json", "application/xml")
_DIRECT = "application/sparql-query"
_HEADERS = {"Vary": "Accept"}
_SD = "http://www.w3.org/ns/sparql-service-description#"


async def sparql(request: Request) -> Response:
    backend = backend_of(request)
    accept = ",".join(request.headers.getlist("accept")) or "*/*"
    if request.method != "POST" and not request.scope["query_string"]:
        return _describe(request, accept)
    query = _read_query(await _read_fields(request), accept, backend.settings)
    try:
        result = backend.remembered(query) or await run_in_threadpool(
            backend.run, query, gives_way=True
        )
    except FormatError as error:
        offered = ", ".join(_TRIPLE_TYPES if query.rows_as else _ROW_TYPES)
        raise HTTPException(406, f"This result can be sent as {offered}.") from error
    return Response(result.body, media_type=result.media_type, headers=_HEADERS)


async def _read_fields(request: Request) -> Fields:
    """The protocol's parameters, in whichever of its three ways they were sent."""
    sent_as = content_type(request) if request.method == "POST" else FORM
    if sent_as == "application/sparql-update":
        raise HTTPException(403, READ_ONLY)
    if sent_as not in (FORM, _DIRECT):
        raise HTTPException(415, f"POST a query as {_DIRECT} or as {FORM}.")
    return await read_fields(request, body_as="query" if sent_as == _DIRECT else None)


def _read_query(fields: Fields, accept: str, settings: Settings) -> Query:
    if "update" in fields:
        raise HTTPException(403, READ_ONLY)
    if len(fields.get("query", ())) != 1:
        raise HTTPException(400, "Send exactly one query, as in /sparql?query=ASK%7B%7D.")
    [text] = fields["query"]
    try:
        check_size(len(text.encode()), settings)
    except QueryError as error:
        raise HTTPException(413, str(error)) from error
    rows_as, triples_as = _negotiate(_ROW_TYPES, accept), _negotiate(_TRIPLE_TYPES, accept)
    if not (rows_as or triples_as):
        offered = ", ".join(dict.fromkeys(_ROW_TYPES + _TRIPLE_TYPES))
        raise HTTPException(406, f"Results can be sent as {offered}.")
    return Query(
        text,
        rows_as,
        triples_as,
        default_graphs=tuple(fields.get("default-graph-uri", ())),
        named_graphs=tuple(fields.get("named-graph-uri", ())),
    )


@lru_cache(maxsize=32)
def _negotiate(offered: Sequence[str], accept: str) -> str | None:
    # `mimeparse` prefers the last one offered, and matches a parameter only if we offer it too.
    candidates = [f"{media_type};charset=utf-8" for media_type in reversed(offered)]
    try:
        return mimeparse.best_match(candidates, accept.lower()).partition(";")[0] or None
    except ValueError:
        raise HTTPException(400, "The Accept header is not a list of media types.") from None


def _describe(request: Request, accept: str) -> Response:
    media_type = _negotiate((*_TRIPLE_TYPES, "text/html"), accept) or TURTLE
    if media_type == "text/html":
        up = "../" if request.scope["path"].endswith("/") else ""
        return RedirectResponse(f"{up}query", 303, _HEADERS)
    try:
        endpoint = NamedNode(f"{address_of(request)}/sparql")
    except ValueError:
        raise HTTPException(400, "The Host header is not a host's name.") from None
    triples = _description(endpoint, backend_of(request).settings)
    body = serialize(triples, format=RdfFormat.from_media_type(media_type), prefixes={"sd": _SD})
    return Response(body, media_type=media_type, headers=_HEADERS)


def _description(endpoint: NamedNode, settings: Settings) -> Iterator[Triple]:
    def sd(name: str) -> NamedNode:
        return NamedNode(_SD + name)

    dataset, graph = BlankNode(), BlankNode()
    yield Triple(endpoint, RDF.type, sd("Service"))
    yield Triple(endpoint, sd("endpoint"), endpoint)
    yield Triple(endpoint, sd("supportedLanguage"), sd("SPARQL11Query"))
    for name in (ROW_FORMATS | TRIPLE_FORMATS).values():
        yield Triple(
            endpoint, sd("resultFormat"), NamedNode(f"http://www.w3.org/ns/formats/{name}")
        )
    if settings.service_endpoints:
        yield Triple(endpoint, sd("feature"), sd("BasicFederatedQuery"))
    yield Triple(endpoint, sd("defaultDataset"), dataset)
    yield Triple(dataset, RDF.type, sd("Dataset"))
    yield Triple(dataset, sd("defaultGraph"), graph)
    yield Triple(graph, RDF.type, sd("Graph"))
