"""Keeps the web pages that a user happens to visit away from a private store."""

from collections.abc import Collection

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
ANY = "*"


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
        if scope["type"] == "http" and (refusal := self._refusal(HTTPConnection(scope))):
            await PlainTextResponse(refusal + "\n", 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if ANY not in self._hosts and name not in self._hosts:
            return "This server does not answer to that host name; see `serve --allow-host`."
        origin = request.headers.get("origin")
        if ANY in self._origins or origin in self._origins:
            return None
        if origin is None:
            # Images and frames carry no Origin. A link to the front page reveals nothing.
            site = request.headers.get("sec-fetch-site", "none")
            foreign = site not in ("none", "same-origin") and request.scope["path"] != "/"
        else:
            foreign = origin.partition("://")[2] != host
        if foreign:
            return "Pages of other sites may not use this server; see `serve --allow-origin`."
        return None
