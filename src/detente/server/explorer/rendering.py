"""A `Page` as HTML, or one of its tables as CSV."""

import math
import re
from collections.abc import Iterable
from http import HTTPStatus
from itertools import chain
from typing import Any

import orjson
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from detente.graph.spreadsheet import to_csv
from detente.queries.directory import Directory
from detente.queries.frames import ITEM_COLUMNS
from detente.server.explorer.assets import asset_link, unwanted_style_ids
from detente.server.explorer.links import link
from detente.server.explorer.visit import Page, Visit
from detente.server.failures import Failure

_ITEMS = ITEM_COLUMNS | {"first", "second"}
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE)


def render(page: Page, visit: Visit, path: str) -> Response:
    context = {"panels": page.panels, "visit": visit, "path": path or "./", "root": ""}
    return HTMLResponse(
        _TEMPLATES.get_template(page.template).render(page.context | context), page.status
    )


def error_page(request: Request, failure: Failure) -> Response:
    root = "../" * (request.scope["path"].count("/") - 1)
    page = _TEMPLATES.get_template("error.html").render(
        failure=failure, phrase=HTTPStatus(failure.status).phrase, root=root, path=""
    )
    return HTMLResponse(page, failure.status, failure.headers)


def download(rows: Iterable[Iterable[object]], name: str) -> Response:
    """`name` is one of ours, never a visitor's."""
    headers = {"Content-Disposition": f'attachment; filename="detente-{name}.csv"'}
    return Response(to_csv(rows), headers=headers, media_type="text/csv")


def download_table(table: pd.DataFrame, name: str, directory: Directory) -> Response:
    columns = {}
    for column in _shown(table):
        columns[column] = (
            table[column].fillna("").tolist()
            if table[column].dtype != float
            else ["" if math.isnan(value) else f"{value:.6g}" for value in table[column]]
        )
        if column in _ITEMS:
            columns[f"{column}_label"] = [directory[qid].name for qid in table[column]]
    return download(chain([columns], zip(*columns.values(), strict=True)), name)


def _shown(table: pd.DataFrame) -> list[str]:
    return [column for column in table.columns if not column.endswith("_href")]


def _records(table: pd.DataFrame, most: int | None = None) -> list[dict[str, Any]]:
    columns = {name: cells.tolist() for name, cells in table.iloc[:most].items()}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]  # type: ignore[arg-type]


def _number(value: Any) -> str:
    if isinstance(value, str):
        return value
    if math.isnan(value):
        return "–"
    return (f"{value:,.0f}" if value == int(value) else f"{value:.2f}").replace("-", "−")


def _count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'s' * (number != 1)}"


def _json(figure: object) -> str:
    return orjson.dumps(figure, option=orjson.OPT_SERIALIZE_NUMPY).decode()


_TEMPLATES = Environment(
    loader=PackageLoader("detente.server.explorer"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {
    "link": link,
    "asset": asset_link,
    "ITEMS": _ITEMS,
    "unwanted_style_ids": unwanted_style_ids,
}
_TEMPLATES.filters |= {
    "number": _number,
    "counted": _count,
    "json": _json,
    "records": _records,
    "shown": _shown,
}
_TEMPLATES.tests["web_address"] = _WEB_ADDRESS.fullmatch
