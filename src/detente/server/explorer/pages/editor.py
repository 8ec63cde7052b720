"""The SPARQL editor, with each named query as an example that fits this store."""

import csv
import io
from itertools import islice
from typing import Any

from pyoxigraph import NamedNode, QueryResultsFormat, parse_query_results
from starlette.responses import Response

from detente.errors import DetenteError, InputError
from detente.graph.messages import TURTLE, Query
from detente.queries.answers import sparql_for
from detente.queries.library import NamedQuery, named_queries, named_query
from detente.queries.table import abbreviated, qid
from detente.server.explorer import counting
from detente.server.explorer.rendering import download
from detente.server.explorer.visit import Page, Visit
from detente.server.failures import failure_of

_FIRST_QUERY = """\
# The latest oppositions, with their evidence
SELECT ?date ?source ?target ?confidence ?evidence {
  ?stance dt:polarity dt:Opposition ;
          dt:source ?source ;
          dt:target ?target ;
          dt:date ?date ;
          dt:confidence ?confidence ;
          dt:evidence ?evidence .
}
ORDER BY DESC(?date)
LIMIT 20"""
_DOWNLOADS = {"csv": "text/csv", "json": QueryResultsFormat.JSON.media_type, "ttl": None}
_ROWS_SHOWN, _BYTES_SHOWN = 200, 50_000


def view(visit: Visit) -> Page | Response:
    context: dict[str, Any] = {"examples": named_queries(), "sparql": _FIRST_QUERY}
    try:
        if example := visit.params.get("example"):
            query = named_query(example)
            context["sparql"] = sparql_for(visit.backend, example, _options(visit, query))
        elif "query" in visit.params:
            context["sparql"] = visit.params["query"]
            # Another site must not be able to run a query merely by linking to it.
            if not visit.is_from_elsewhere:
                if visit.params.get("download") in _DOWNLOADS:
                    return _download(visit, visit.params["download"])
                context |= _results(visit)
    except DetenteError as error:
        failure = failure_of(error)
        return Page("query.html", context | {"error": failure.message}, status=failure.status)
    return Page("query.html", context)


def _results(visit: Visit) -> dict[str, Any]:
    result = visit.backend.run(Query(visit.params["query"]), gives_way=True)
    if result.media_type == TURTLE:
        shown = result.body[:_BYTES_SHOWN].decode(errors="ignore")
        return {"triples": shown, "is_cut": len(result.body) > _BYTES_SHOWN}
    found: Any = parse_query_results(result.body, QueryResultsFormat.JSON)
    if not hasattr(found, "variables"):
        return {
            "columns": ["answer"],
            "rows": [[(str(bool(found)).lower(), None, False)]],
            "is_cut": False,
        }
    rows = [
        [(abbreviated(cell), qid(cell), isinstance(cell, NamedNode)) for cell in row]
        for row in islice(found, _ROWS_SHOWN + 1)
    ]
    columns = [variable.value for variable in found.variables]
    return {"columns": columns, "rows": rows[:_ROWS_SHOWN], "is_cut": len(rows) > _ROWS_SHOWN}


def _download(visit: Visit, kind: str) -> Response:
    query = Query(visit.params["query"], _DOWNLOADS[kind], TURTLE if kind == "ttl" else None)
    result = visit.backend.run(query, gives_way=True)
    if kind == "csv":
        csv.field_size_limit(max(csv.field_size_limit(), len(result.body)))
        return download(csv.reader(io.StringIO(result.body.decode(), newline="")), "query")
    headers = {"Content-Disposition": f'attachment; filename="detente-query.{kind}"'}
    return Response(result.body, headers=headers, media_type=result.media_type)


def _options(visit: Visit, query: NamedQuery) -> dict[str, str]:
    """What the query needs, filled with those who are most in this store's news."""
    overview = visit.overview
    known: dict[str, Any] = {}
    for first, second in counting.pairs(overview.stances)[["first", "second"]].head(1).to_numpy():
        known |= {"source": first, "target": second, "actor": second}
    roles = overview.roles[overview.roles["is_in_news"]]
    for kind, options in (
        ("party", ["source_party", "target_party"]),
        ("government", ["government"]),
    ):
        largest = roles.loc[roles["kind"] == kind, "group"].value_counts().index.tolist()
        known |= dict(zip(options, largest[:2] * 2, strict=False))
    needed = [group[0] for group in query.needs]
    if missing := [option for option in needed if option not in known]:
        what = missing[0].replace("_", " ")
        raise InputError(
            f"The example {query.name} needs a {what}, and this graph has none in the news."
        )
    return {option: known[option] for option in needed}
