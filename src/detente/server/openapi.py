"""The OpenAPI description of `/api`, made from the query library."""

from importlib.metadata import version
from typing import Any

from detente.queries.library import NamedQuery, named_queries
from detente.queries.options import expected, takes_several
from detente.records import LANGUAGES

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_COMMON: dict[str, tuple[str, dict[str, Any]]] = {
    "lang": ("the language of labels", {"type": "string", "enum": list(LANGUAGES)}),
    "limit": ("the most rows to give", {"type": "integer", "minimum": 1}),
    "with": ("stored Wikidata properties to add to the actors, such as P102,P39", _TEXT),
}
_SCHEMAS = {
    "Answer": {
        "type": "object",
        "required": ["columns", "rows", "notes"],
        "properties": {
            "columns": _TEXTS,
            "rows": {"type": "array", "items": {"type": "object"}},
            "notes": _TEXTS | {"description": "What the rows leave out."},
        },
    },
    "Error": {
        "type": "object",
        "required": ["error"],
        "properties": {
            "error": _TEXT,
            "candidates": {
                "type": "object",
                "additionalProperties": _TEXT,
                "description": "For an ambiguous name: names by QID, the likeliest first.",
            },
        },
    },
}


def describe_api(address: str) -> dict[str, Any]:
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Detente",
            "version": version("detente"),
            "description": "Who supports or opposes whom. A model read these stances from news.",
        },
        "servers": [{"url": address}],
        "paths": {f"/api/{query.name}": {"get": _operation(query)} for query in named_queries()},
        "components": {"schemas": _SCHEMAS},
    }


def _operation(query: NamedQuery) -> dict[str, Any]:
    parameters = {
        name: (expected(name), _TEXTS if takes_several(name) else _TEXT)
        for name in sorted(query.options)
    }
    choices = [f"Needs {' or '.join(group)}." for group in query.needs if len(group) > 1]
    defaults = [f"By default, {name} is {value}." for name, value in query.defaults.items()]
    return {
        "operationId": query.name.replace("-", "_"),
        "summary": query.summary,
        "description": " ".join(choices + defaults),
        "parameters": [
            {
                "name": name,
                "in": "query",
                "required": (name,) in query.needs,
                "description": description,
                "schema": schema,
            }
            for name, (description, schema) in (parameters | _COMMON).items()
        ],
        "responses": {
            "200": _response("The rows, with items as QIDs.", "Answer"),
            "400": _response("An option is missing, wrong or ambiguous.", "Error"),
            "503": _response("The query passed a limit, or the server is busy.", "Error"),
        },
    }


def _response(description: str, schema: str) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}
    return {"description": description, "content": content}
