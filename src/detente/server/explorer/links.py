"""Addresses of pages. All are relative and on one level, so they hold under any path prefix."""

from collections.abc import Mapping
from urllib.parse import urlencode


def link(page: str, params: Mapping[str, object] | None = None, /, **changes: object) -> str:
    """An empty or false value takes its parameter out."""
    merged = {**(params or {}), **changes}
    query = urlencode({name: value for name, value in merged.items() if value})
    return f"{page}?{query}" if query else page


def during(period: str, params: Mapping[str, str]) -> dict[str, str]:
    """The parameters narrowed to a year or month, of which they may cover only a part."""
    since, until = (params.get(end, "") for end in ("since", "until"))
    return {
        **params,
        "since": since if since.startswith(period) else period,
        "until": until if until.startswith(period) else period,
    }
