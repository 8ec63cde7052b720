"""What holds for every request: the address that it came by, and the headers of its reply."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Plotly fills an empty style element through the CSSOM; this is the hash of no text.
_EMPTY = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY}; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # What a journalist looks up is not for the outlets that the page links to.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


class SiteMiddleware:
    """Pages link only by relative addresses, so a path prefix has merely to be taken off."""

    def __init__(self, app: ASGIApp, *, public_url: str, routes: Collection[str]) -> None:
        self._app = app
        self._prefix = urlsplit(public_url).path
        self._routes = routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        path = scope.get("path", "")
        if self._prefix and path == self._prefix and path not in self._routes:
            await RedirectResponse(f"{path}/", 308)(scope, receive, send)
            return
        if self._prefix and path.startswith(f"{self._prefix}/"):  # Unless the proxy took it off.
            scope = {**scope, "path": path.removeprefix(self._prefix)}
        await self._app(scope, receive, send_with_headers)


def address_of(request: Request) -> str:
    """Where clients reach the server, without a slash at the end."""
    return request.app.state.public_url or str(request.base_url).rstrip("/")
