"""Figures in which actors are points on a plane: the signed network, and positions."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import igraph
import pandas as pd

from detente.server.explorer.charts.style import (
    COLOURS,
    GREY,
    INK,
    PALETTE,
    Figure,
    Trace,
    axis,
    figure,
    plain,
    points,
)

Place = tuple[float, float]

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "pentagon", "hexagram", "triangle-down")
_LENGTHS = {"support": 1.0, "opposition": 1.8}
_WIDTHS = (1, 2.5, 5)
_HEAVY = 8
"""A pair with fewer stances never gets the widest line, even if none has more."""
_NO_CAMP = ""


class Node(NamedTuple):
    id: str
    name: str
    stances: int
    href: str
    camp: str = _NO_CAMP


def network(nodes: Sequence[Node], edges: pd.DataFrame, *, height: int) -> Figure:
    """A line has the polarity of most of its pair's stances. Nodes come largest first."""
    rows = edges.assign(
        side=(edges["support"] > edges["opposition"]).map({True: "support", False: "opposition"})
    )
    places = _arrange(nodes, rows)
    rows["width"] = (
        (rows["stances"] / max(rows["stances"].max(), _HEAVY)).pow(0.5).mul(2.999).astype(int)
    )
    traces = [
        _lines(group, places)
        | {
            "name": f"Mostly {side}",
            "legendgroup": side,
            "showlegend": width == rows["width"][rows["side"] == side].min(),
            "opacity": 0.4 + 0.2 * width,
            "line": {
                "color": COLOURS[side],
                "width": _WIDTHS[width],
                "dash": "solid" if side == "support" else "5px,4px",
            },
        }
        for side in COLOURS
        for width in range(len(_WIDTHS))
        if len(group := rows[(rows["side"] == side) & (rows["width"] == width)])
    ]
    handles = _handles(rows, places, {node.id: node.name for node in nodes}.__getitem__)
    return _plane([*traces, handles], nodes, places, height=height)


def positions(
    nodes: Sequence[Node], now: Mapping[str, Place], before: Mapping[str, Place]
) -> Figure:
    moved = [(before[node.id], now[node.id]) for node in nodes if node.id in before]
    trails = _segments(moved) | {
        "name": "From the period before",
        "line": {"color": GREY, "width": 1},
    }
    drawn = _plane([trails] if moved else [], nodes, now, height=620)
    cross = axis(showticklabels=False, showgrid=False, zerolinecolor=GREY, fixedrange=False)
    drawn["layout"] |= {"xaxis": cross, "yaxis": cross}
    return drawn


def _arrange(nodes: Sequence[Node], edges: pd.DataFrame) -> dict[str, Place]:
    """Allies are drawn close. The method draws nothing by lot, so a permalink keeps its picture."""
    number = {node.id: n for n, node in enumerate(nodes)}
    ends = list(zip(edges["first"].map(number), edges["second"].map(number), strict=True))
    graph = igraph.Graph(len(nodes), ends)
    layout = graph.layout_kamada_kawai(weights=edges["side"].map(_LENGTHS).tolist())
    # Half-way to even spacing, which opens up the crowded middle.
    exact = pd.DataFrame(layout.coords).round(6)
    spread = (exact.rank(pct=True) + exact / (exact.max() - exact.min() + 1e-6)).round(3)
    return {node.id: (x, y) for node, (x, y) in zip(nodes, spread.to_numpy().tolist(), strict=True)}


def _lines(edges: pd.DataFrame, places: Mapping[str, Place]) -> Trace:
    return _segments(
        [(places[a], places[b]) for a, b in zip(edges["first"], edges["second"], strict=True)]
    )


def _segments(ends: Sequence[tuple[Place, Place]]) -> Trace:
    x, y = ([value for a, b in ends for value in (a[n], b[n], None)] for n in (0, 1))
    return {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip"}


def _handles(edges: pd.DataFrame, places: Mapping[str, Place], name: Callable[[str], str]) -> Trace:
    """A line cannot be clicked, so each has a dot at its middle."""
    rows = edges[["first", "second", "support", "opposition"]].to_numpy().tolist()
    x, y = ([(places[a][n] + places[b][n]) / 2 for a, b, *_ in rows] for n in (0, 1))
    hints = (
        f"{name(a)} and {name(b)}\n{up:,} support, {down:,} opposition" for a, b, up, down in rows
    )
    marker = {"size": 5, "color": edges["side"].map(COLOURS).tolist(), "opacity": 0.6}
    trace = {"x": x, "y": y, "mode": "markers", "marker": marker, "showlegend": False}
    return trace | points(hints, edges["stances_href"])


def _plane(
    beneath: list[Trace], nodes: Sequence[Node], places: Mapping[str, Place], *, height: int
) -> Figure:
    camps = [camp for camp in dict.fromkeys(node.camp for node in nodes) if camp][: len(PALETTE)]
    largest = max(max(node.stances for node in nodes), 1)

    def size(node: Node) -> float:
        return round(9 + 21 * math.sqrt(node.stances / largest), 1)

    def dots(members: list[Node], name: str, colour: str, symbol: str) -> Trace:
        marker = {"size": list(map(size, members)), "color": colour, "symbol": symbol, "opacity": 1}
        return {
            "x": [places[node.id][0] for node in members],
            "y": [places[node.id][1] for node in members],
            "mode": "markers",
            "name": plain(name, width=44),
            "showlegend": bool(camps),
            "marker": marker | {"line": {"color": "white", "width": 1.5}},
        } | points((n.name for n in members), (n.href for n in members))

    traces = [
        dots([node for node in nodes if node.camp == camp], camp, colour, symbol)
        for camp, colour, symbol in zip(camps, PALETTE, _SYMBOLS, strict=False)
    ]
    if rest := [node for node in nodes if node.camp not in camps]:
        traces.append(dots(rest, "Other or no camp", GREY if camps else INK, "circle"))
    hidden = axis(visible=False, fixedrange=False)
    legend = {
        "orientation": "h",
        "yref": "container",
        "y": 0,
        "yanchor": "bottom",
        "x": 0,
        "itemsizing": "constant",
    }
    drawn = figure([*beneath, *traces], xaxis=hidden, yaxis=hidden, height=height, legend=legend)
    # The script shows as many of these as fit, which only the browser knows.
    drawn["labels"] = [
        {
            "text": plain(node.name, width=24),
            "x": places[node.id][0],
            "y": places[node.id][1],
            "size": size(node),
        }
        for node in nodes
    ]
    return drawn
