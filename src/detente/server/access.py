"""Keeps the web pages that a user happens to visit away from a private store."""

import re
from collections.abc import Collection

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
LOCAL_ORIGIN = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
"""A program on the visitor's own machine, such as OpenRefine, which could ask directly anyway."""
ANY = "*"

_NOT_PAGES = ("/sparql", "/api/", "/reconcile")


class AccessMiddleware:
    """Refuses what a browser sends on behalf of another site.

    Leaving out CORS headers is not enough. A site can point its own name at 127.0.0.1, which
    only the Host header gives away, and it can time an answer that it may not read.
    """

    def __init__(self, app: ASGIApp, *, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app = app
        self._hosts = {host.lower() for host in hosts}
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A load balancer asks for /health by address, and learns nothing of the graph from it.
        is_guarded = scope["type"] == "http" and scope["path"] != "/health"
        if is_guarded and (refusal := self._refusal(HTTPConnection(scope))):
            await PlainTextResponse(refusal + "\n", 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if ANY not in self._hosts and name not in self._hosts:
            return "This server does not answer to that host name; see `serve --public-url`."
        origin = request.headers.get("origin")
        if ANY in self._origins or origin in self._origins:
            return None
        if origin is None:  # As for images, frames and links.
            foreign = is_from_elsewhere(request) and not _follows_link_to_page(request)
        else:
            foreign = origin.partition("://")[2] != host and not LOCAL_ORIGIN.fullmatch(origin)
        if foreign:
            return "Pages of other sites may not use this server; see `serve --allow-origin`."
        return None


def is_from_elsewhere(request: HTTPConnection) -> bool:
    return request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")


def _follows_link_to_page(request: HTTPConnection) -> bool:
    is_window = request.headers.get("sec-fetch-dest") == "document"
    return is_window and not request.scope["path"].startswith(_NOT_PAGES)
