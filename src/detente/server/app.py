"""Puts the routes together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from anyio.to_thread import current_default_thread_limiter
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from detente.errors import DetenteError
from detente.graph.snapshots import latest_snapshot
from detente.queries.names import AmbiguousNameError
from detente.server import api, reconcile
from detente.server.access import ANY, LOCAL_HOSTS, LOCAL_ORIGIN, AccessMiddleware
from detente.server.backend import Backend, backend_of
from detente.server.explorer.rendering import error_page
from detente.server.explorer.routes import ROUTES as PAGES
from detente.server.failures import failure_of
from detente.server.protocol import sparql
from detente.server.site import SiteMiddleware

_BOTH = ["GET", "POST"]
_SPARE_THREADS = 16


def create_app(
    backend: Backend,
    *,
    hosts: Sequence[str] = LOCAL_HOSTS,
    origins: Sequence[str] = (),
    public_url: str = "",
) -> Starlette:
    """An ASGI app that answers to the names in `hosts`, and to pages from `origins`."""
    origins = [origin.rstrip("/").lower() for origin in origins]
    routes = [
        Route("/sparql", sparql, methods=_BOTH),
        Route("/sparql/", sparql, methods=_BOTH),
        Route("/api", api.list_queries),
        Route("/api/", api.list_queries),
        Route("/api/openapi.json", api.openapi),
        Route("/api/{name}", api.ask),
        Route("/reconcile", reconcile.reconcile, methods=_BOTH),
        Route("/reconcile/", reconcile.reconcile, methods=_BOTH),
        Route("/reconcile/suggest", reconcile.suggest),
        Route("/health", _health),
        *PAGES,
    ]
    app = Starlette(
        routes=routes,
        middleware=[
            Middleware(
                SiteMiddleware, public_url=public_url, routes={each.path for each in routes}
            ),
            Middleware(AccessMiddleware, hosts=hosts, origins=origins),
            Middleware(
                CORSMiddleware,
                allow_origins=origins,
                allow_origin_regex=LOCAL_ORIGIN.pattern,
                allow_methods=_BOTH,
                allow_headers=[ANY],
            ),
        ],
        exception_handlers={
            DetenteError: _refuse,
            HTTPException: _refuse,
            ClientDisconnect: lambda *_: Response(status_code=400),
        },
        lifespan=_with_enough_threads,
    )
    app.router.redirect_slashes = False  # Its address would lack a proxy's prefix.
    app.state.backend, app.state.public_url = backend, public_url
    return app


@asynccontextmanager
async def _with_enough_threads(app: Starlette) -> AsyncIterator[None]:
    """Or requests would wait for a thread, in a queue that has no limit, before ours."""
    settings = app.state.backend.settings
    needed = settings.query_workers + settings.max_queued_queries + _SPARE_THREADS
    current_default_thread_limiter().total_tokens = needed
    yield


async def _health(request: Request) -> Response:
    latest_snapshot(backend_of(request).directory)
    return JSONResponse({"status": "ok"})


async def _refuse(request: Request, error: Any) -> Response:
    failure, path = failure_of(error), request.scope["path"]
    if path.startswith("/sparql"):
        return PlainTextResponse(failure.message + "\n", failure.status, failure.headers)
    if path.startswith(("/api", "/reconcile", "/health")):
        more = {"candidates": error.candidates} if isinstance(error, AmbiguousNameError) else {}
        return JSONResponse({"error": failure.message, **more}, failure.status, failure.headers)
    return error_page(request, failure)
