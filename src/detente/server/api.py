"""`/api`: the named queries as JSON."""

from typing import Any

import orjson
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from detente.errors import InputError
from detente.kb.properties import STORED_PROPERTIES
from detente.queries.answers import answer
from detente.queries.library import NamedQuery, named_queries, named_query
from detente.queries.options import takes_several
from detente.queries.properties import parse_properties
from detente.queries.table import python_value
from detente.records import LANGUAGES
from detente.server.backend import backend_of
from detente.server.failures import without_flags
from detente.server.openapi import describe_api
from detente.server.site import address_of


async def list_queries(request: Request) -> Response:
    api = f"{address_of(request)}/api"
    queries = [
        {
            "name": query.name,
            "summary": query.summary,
            "url": f"{api}/{query.name}",
            "options": sorted(query.options),
            "needs": query.needs,
        }
        for query in named_queries()
    ]
    return JSONResponse({"openapi": f"{api}/openapi.json", "queries": queries})


async def openapi(request: Request) -> Response:
    return JSONResponse(describe_api(address_of(request)))


def ask(request: Request) -> Response:
    try:
        query = named_query(request.path_params["name"])
    except InputError:
        raise HTTPException(404, "There is no query of that name; /api lists them.") from None
    options = _options(request, query)
    properties, lang = _properties(options.pop("with", "")), options.pop("lang", None)
    if lang not in (None, *LANGUAGES):
        raise InputError(f"lang is {lang!r}, but must be {' or '.join(LANGUAGES)}.")
    limit = _limit(options.pop("limit", None))
    found = answer(
        backend_of(request), query.name, options, properties=properties, lang=lang, limit=limit
    )
    table = found.labelled()
    document = {
        "columns": table.columns,
        "rows": [{name: python_value(row[name]) for name in table.columns} for row in table.rows],
        "notes": list(map(without_flags, found.notes)),
    }
    return Response(orjson.dumps(document), media_type="application/json")


def _options(request: Request, query: NamedQuery) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for written in request.query_params:
        name, values = written.replace("-", "_"), request.query_params.getlist(written)
        if len(values) > 1 and not takes_several(name):
            raise InputError(f"{query.name} takes {name} only once.")
        if any(values) and (name, values[0].lower()) != ("exact_dates", "false"):
            options[name] = values if takes_several(name) else values[0]
    return options


def _properties(written: str) -> list[str]:
    """Any other would have the server call Wikidata for a stranger."""
    properties = parse_properties(written)
    if missing := [name for name in properties if name not in STORED_PROPERTIES]:
        raise InputError(f"The store does not keep {missing[0]}, so `with` cannot add it here.")
    return properties


def _limit(written: str | None) -> int | None:
    if written and not (written.isdecimal() and len(written) < 10 and int(written)):
        raise InputError(f"limit is {written!r}, but must be a whole number above zero.")
    return int(written) if written else None
