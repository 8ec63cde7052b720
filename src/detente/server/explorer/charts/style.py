"""What all figures share. Support and opposition differ in place or pattern as well as colour."""

import html
import textwrap
from collections.abc import Iterable
from typing import Any

Trace = dict[str, Any]
Figure = dict[str, Any]

INK, MUTED, RULE = "#1c2128", "#59626d", "#e4e1da"
COLOURS = {"support": "#1769aa", "opposition": "#c2500f"}
PALETTE = ("#4b3f96", "#d99a00", "#0d8a72", "#c2477f", "#4aa3d8", "#7a5230", "#7d9420")
GREY = "#a9aeb5"

SENTIMENT_AXIS = {
    "range": [-5.3, 5.3],
    "tickvals": [-5, -2.5, 0, 2.5, 5],
    "ticktext": ["hostile −5", "−2.5", "0", "2.5", "friendly 5"],
}


def plain(text: str, *, width: int | None = None) -> str:
    """Plotly reads tags in its labels, and names are other people's text."""
    if width and len(text) > width:
        text = text[: width - 1].rstrip() + "…"
    return html.escape(text, quote=False)


def points(hints: Iterable[str], links: Iterable[str]) -> Trace:
    """What a trace's points say under the pointer, and where they lead."""
    return {
        "hovertext": ["<br>".join(map(plain, _lines(hint))) for hint in hints],
        "hoverinfo": "text",
        "customdata": list(links),
    }


def axis(**choices: Any) -> dict[str, Any]:
    return {
        "gridcolor": RULE,
        "zerolinecolor": MUTED,
        "fixedrange": True,
        "automargin": True,
    } | choices


def figure(traces: list[Trace], **layout: Any) -> Figure:
    usual = {
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": INK,
            "bordercolor": INK,
            "font": {"color": "white"},
            "align": "left",
        },
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
        },
        "showlegend": True,
        "dragmode": False,
        "height": 300,
    }
    return {"data": traces, "layout": usual | layout}


def _lines(hint: str) -> list[str]:
    parts = hint.split("\n")
    return [
        line for part in parts for line in (textwrap.wrap(part, 44) if len(part) > 44 else [part])
    ]
