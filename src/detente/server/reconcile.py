"""`/reconcile`: the Reconciliation API 0.2, by which OpenRefine matches names to QIDs."""

import json
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from detente.errors import InputError
from detente.graph.vocabulary import PREFIXES
from detente.queries.directory import Directory, Entry
from detente.server.backend import backend_of
from detente.server.forms import read_fields
from detente.server.site import address_of

_TYPES = {
    "person": {"id": "Q5", "name": "Person"},
    "party": {"id": "Q7278", "name": "Political party"},
    "country": {"id": "Q6256", "name": "Country"},
    "organisation": {"id": "Q43229", "name": "Organisation"},
}
_LARGEST_BATCH = 200
_CANDIDATES, _MOST_CANDIDATES = 5, 100
_SUGGESTIONS = 8


async def reconcile(request: Request) -> Response:
    fields = await read_fields(request)
    if "queries" not in fields:
        return JSONResponse(_manifest(address_of(request)))

    def answer_all() -> dict[str, Any]:
        queries, directory = _parse(fields["queries"][0]), backend_of(request).overview().directory
        return {key: {"result": _candidates(directory, *each)} for key, each in queries.items()}

    # Escaped, since a key may be half of a surrogate pair, which UTF-8 cannot hold.
    return Response(json.dumps(await run_in_threadpool(answer_all)), media_type="application/json")


def suggest(request: Request) -> Response:
    """For OpenRefine's search box, and for the explorer's."""
    directory = backend_of(request).overview().directory
    matches = directory.search(request.query_params.get("prefix", ""), unfinished=True)
    return JSONResponse({"result": [_described(match.entry) for match in matches[:_SUGGESTIONS]]})


def _manifest(address: str) -> dict[str, Any]:
    return {
        "versions": ["0.2"],
        "name": "Detente",
        "identifierSpace": PREFIXES["wd"],
        "schemaSpace": PREFIXES["wdt"],
        "defaultTypes": list(_TYPES.values()),
        "view": {"url": address + "/actor?id={{id}}"},
        "suggest": {"entity": {"service_url": address, "service_path": "/reconcile/suggest"}},
    }


def _parse(written: str) -> dict[str, tuple[str, list[str], int]]:
    """Each query's name, types and limit."""
    try:
        queries = json.loads(written)
        if len(queries) > _LARGEST_BATCH:
            raise HTTPException(413, f"Send at most {_LARGEST_BATCH} queries at a time.")
        return {
            key: (
                (query.get("query") or "").strip(),
                [types] if isinstance(types := query.get("type") or [], str) else list(types),
                min(max(int(query.get("limit") or _CANDIDATES), 1), _MOST_CANDIDATES),
            )
            for key, query in queries.items()
        }
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError('queries must be JSON such as {"q0": {"query": "a name"}}.') from None


def _candidates(
    directory: Directory, name: str, types: list[str], limit: int
) -> list[dict[str, Any]]:
    kinds = [kind for kind, each in _TYPES.items() if each["id"] in types]
    return [
        _described(match.entry) | {"score": match.score, "match": match.is_sure}
        for match in directory.search(name, kinds=kinds)[:limit]
    ]


def _described(entry: Entry) -> dict[str, Any]:
    types = [_TYPES[entry.kind]] if entry.kind else []
    return {"id": entry.id, "name": entry.name, "type": types, "description": entry.summary}
