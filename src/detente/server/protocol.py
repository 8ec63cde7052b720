"""`/sparql`: the query operation of the SPARQL 1.1 Protocol."""

from collections.abc import Sequence
from urllib.parse import parse_qs

import mimeparse  # type: ignore[import-untyped]
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from detente.errors import DetenteError
from detente.graph.guard import READ_ONLY
from detente.graph.messages import RESULTS_JSON, TURTLE, FormatError, LimitError, Query, QueryError
from detente.graph.querying import QueryRunner, check_size
from detente.settings import Settings

# In our order of preference, for a client that has none.
_ROW_TYPES = (
    RESULTS_JSON,
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
    "application/json",
    "application/xml",
)
_TRIPLE_TYPES = (
    TURTLE,
    "application/n-triples",
    "application/rdf+xml",
    "application/ld+json",
    "application/json",
    "application/xml",
)
_FORM = "application/x-www-form-urlencoded"
_DIRECT = "application/sparql-query"
_HEADERS = {"Vary": "Accept", "X-Content-Type-Options": "nosniff"}


def max_request_bytes(settings: Settings) -> int:
    """Room for the longest query with every byte percent-encoded, and for what comes with it."""
    return 3 * settings.max_query_bytes + 16_384


async def sparql(request: Request) -> Response:
    runner: QueryRunner = request.app.state.runner
    query = await _read_query(request, runner.settings)
    try:
        result = await run_in_threadpool(runner.run, query)
    except FormatError as error:
        offered = ", ".join(_TRIPLE_TYPES if query.rows_as else _ROW_TYPES)
        raise HTTPException(406, f"This result can be sent as {offered}.") from error
    except DetenteError as error:
        mistaken = isinstance(error, QueryError) and not isinstance(error, LimitError)
        raise HTTPException(400 if mistaken else 503, str(error)) from error
    return Response(result.body, media_type=result.media_type, headers=_HEADERS)


async def _read_query(request: Request, settings: Settings) -> Query:
    try:
        fields = await _read_fields(request, settings)
    except UnicodeDecodeError:
        raise HTTPException(400, "The query must be encoded as UTF-8.") from None
    if "update" in fields:
        raise HTTPException(403, READ_ONLY)
    if len(fields.get("query", ())) != 1:
        raise HTTPException(400, "Send exactly one query, as in /sparql?query=ASK%7B%7D.")
    [text] = fields["query"]
    try:
        check_size(len(text.encode()), settings)
    except QueryError as error:
        raise HTTPException(413, str(error)) from error
    accept = ",".join(request.headers.getlist("accept")) or "*/*"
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


async def _read_fields(request: Request, settings: Settings) -> dict[str, list[str]]:
    """The protocol's parameters, in whichever of its three ways they were sent."""
    encoded = request.scope["query_string"].decode()
    if request.method != "POST":
        return parse_qs(encoded, errors="strict")
    content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if content_type == "application/sparql-update":
        raise HTTPException(403, READ_ONLY)
    if content_type not in (_FORM, _DIRECT):
        raise HTTPException(415, f"POST a query as {_DIRECT} or as {_FORM}.")
    body = await _read_body(request, max_request_bytes(settings))
    if content_type == _FORM:
        return parse_qs(f"{encoded}&{body}", errors="strict")
    fields = parse_qs(encoded, errors="strict")
    fields.setdefault("query", []).append(body)
    return fields


async def _read_body(request: Request, limit: int) -> str:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, "The request is too long; see DETENTE_MAX_QUERY_BYTES.")
    return body.decode("utf-8-sig")


def _negotiate(offered: Sequence[str], accept: str) -> str | None:
    # `mimeparse` prefers the last one offered, and matches a parameter only if we offer it too.
    candidates = [f"{media_type};charset=utf-8" for media_type in reversed(offered)]
    try:
        return mimeparse.best_match(candidates, accept.lower()).partition(";")[0] or None
    except ValueError:
        raise HTTPException(400, "The Accept header is not a list of media types.") from None
