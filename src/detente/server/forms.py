"""The parameters of a request, from its address and from a body of limited length."""

from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.requests import Request

from detente.server.backend import backend_of
from detente.settings import Settings

FORM = "application/x-www-form-urlencoded"

Fields = dict[str, list[str]]


def max_request_bytes(settings: Settings) -> int:
    """Room for the longest query with every byte percent-encoded, and for what comes with it."""
    return 3 * settings.max_query_bytes + 16_384


def content_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def read_fields(request: Request, *, body_as: str | None = None) -> Fields:
    """A POST is a form, unless its whole body is to be the field `body_as`."""
    try:
        encoded = request.scope["query_string"].decode()
        body = await _read_body(request) if request.method == "POST" else ""
        fields = parse_qs(encoded if body_as else f"{encoded}&{body}", errors="strict")
    except UnicodeDecodeError:
        raise HTTPException(400, "The request must be encoded as UTF-8.") from None
    if body_as:
        fields.setdefault(body_as, []).append(body)
    return fields


async def _read_body(request: Request) -> str:
    limit, body = max_request_bytes(backend_of(request).settings), bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, "The request is too long; see DETENTE_MAX_QUERY_BYTES.")
    return body.decode("utf-8-sig")
