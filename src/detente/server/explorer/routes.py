"""Which view is at which address."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from detente.server.access import is_from_elsewhere
from detente.server.backend import backend_of
from detente.server.explorer.assets import serve_asset
from detente.server.explorer.pages import (
    actor,
    editor,
    evidence,
    groups,
    home,
    network,
    pair,
    positions,
    search,
)
from detente.server.explorer.rendering import download_table, render
from detente.server.explorer.visit import Page, UnclearNameError, Visit
from detente.server.forms import read_fields

View = Callable[[Visit], Page | Response]

VIEWS: dict[str, View] = {
    "": home.view,
    "search": search.view,
    "actor": actor.view,
    "pair": pair.view,
    "network": network.view,
    "positions": positions.view,
    "lists": groups.view_lists,
    "group": groups.view_members,
    "news": evidence.view_stances,
    "passages": evidence.view_passages,
    "query": editor.view,
}


def _route(path: str) -> Route:
    async def endpoint(request: Request) -> Response:
        fields = await read_fields(request)
        params = {name: value for name, values in fields.items() if (value := values[-1].strip())}
        visit = Visit(backend_of(request), params, is_from_elsewhere(request))
        return await run_in_threadpool(_respond, path, visit)

    return Route(f"/{path}", endpoint, methods=["GET", "POST"] if path == "query" else ["GET"])


def _respond(path: str, visit: Visit) -> Response:
    try:
        page = VIEWS[path](visit)
    except UnclearNameError as error:
        return render(search.choose(visit, path, error.parameter), visit, path)
    if isinstance(page, Response):
        return page
    if name := visit.params.get("csv"):
        if name not in page.panels:
            raise HTTPException(404, "This view has no such table to download.")
        return download_table(page.panels[name].table, name, visit.directory)
    return render(page, visit, path)


ROUTES = [*map(_route, VIEWS), Route("/static/{name}", serve_asset)]
