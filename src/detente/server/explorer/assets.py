"""The style sheet and scripts: ours, and Plotly's from its Python package."""

import gzip
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from detente.text import digest

_OURS = files("detente.server.explorer") / "static"
_FILES = {file.name: file for file in _OURS.iterdir()} | {
    "plotly.js": files("plotly") / "package_data" / "plotly.min.js"
}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class _Asset(NamedTuple):
    content: bytes
    version: str


def asset_link(name: str) -> str:
    """It changes with the content, so browsers may keep that for ever."""
    return f"static/{name}?v={_read(name).version}"


@cache
def unwanted_style_ids() -> list[str]:
    """Plotly adds styles for its street maps, which our policy forbids, unless these ids exist."""
    return re.findall(r'getElementById\("([0-9a-f]{64})"\)', _read("plotly.js").content.decode())


def serve_asset(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _FILES:
        raise HTTPException(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content = _read(name).content
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(name), "gzip"
    return Response(content, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])


@cache
def _read(name: str) -> _Asset:
    content = _FILES[name].read_bytes()
    return _Asset(content, digest(content.decode())[:8])


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_read(name).content, compresslevel=5)
