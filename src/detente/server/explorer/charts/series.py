"""Figures over time. A period is a year or a month, as text."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from detente.server.explorer.charts.style import (
    COLOURS,
    GREY,
    INK,
    MUTED,
    PALETTE,
    SENTIMENT_AXIS,
    Figure,
    Trace,
    axis,
    figure,
    plain,
    points,
)

_BARS_HEIGHT, _TERM_HEIGHT = 250, 30
_DAY = 86_400_000
_DASHES = ("solid", "dash", "dot")
_SYMBOLS = ("circle", "square", "diamond")
_PATTERNS = ("", "/", "", "\\", "", ".")


class Term(NamedTuple):
    title: str
    since: str
    until: str
    """Empty if Wikidata gives no end."""
    href: str


def horizon() -> str:
    """A later year is a slip, which must not squeeze all the rest into a corner."""
    return str(datetime.date.today().year + 1)


def stance_bars(counts: pd.DataFrame, span: Sequence[str], terms: Sequence[Term] = ()) -> Figure:
    """Support upward and opposition downward, above a row for each office."""
    traces = [
        _bars(counts["period"])
        | {
            "name": side.capitalize(),
            "y": (counts[side] * sign).tolist(),
            "marker": {"color": COLOURS[side], "pattern": _pattern("/" * (sign < 0))},
        }
        | points(
            (
                f"{period}: {count:,} {side}"
                for period, count in zip(counts["period"], counts[side], strict=True)
            ),
            counts[f"{side}_href"],
        )
        for side, sign in (("support", 1), ("opposition", -1))
    ]
    first, last = _range(span)
    terms = [term for term in terms if term.since < last]
    titles = list(dict.fromkeys(term.title for term in terms))
    height = _BARS_HEIGHT + _TERM_HEIGHT * len(titles)
    share = _TERM_HEIGHT * len(titles) / (height - 50)
    layout: dict[str, Any] = {}
    if terms:
        traces.append(_terms(terms, titles, first, last))
        layout["yaxis2"] = axis(domain=[0, share], visible=False, range=[len(titles) - 0.4, -0.8])
        layout["annotations"] = [
            _term_label(title, row, terms, first, last) for row, title in enumerate(titles)
        ]
    return figure(
        traces,
        barmode="overlay",
        height=height,
        xaxis=_time_axis(span) | {"anchor": "y2" if terms else "y"},
        yaxis=axis(domain=[share, 1], **_counts_both_ways(counts)),
        **layout,
    )


def band(
    table: pd.DataFrame, hints: Iterable[str], *, name: str, scale: dict[str, Any] = SENTIMENT_AXIS
) -> Figure:
    """A line through `value` from `low` to `high`. Rows that are `marked` are turning points."""
    days = list(map(_middle, table["period"]))
    outline = {
        "name": "95% interval",
        "x": days + days[::-1],
        "y": table["high"].tolist() + table["low"].tolist()[::-1],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": "rgba(89, 98, 109, 0.18)",
        "line": {"width": 0 if len(days) > 1 else 3, "color": GREY},
        "hoverinfo": "skip",
    }
    values = {"x": days, "y": table["value"].tolist()}
    line = values | {"name": name, "mode": "lines+markers", "line": {"color": INK, "width": 1.5}}
    traces = [outline, line | {"marker": {"size": 5}} | points(hints, table["href"])]
    if "marked" in table and table["marked"].any():
        turns = table[table["marked"]]
        ring = {"symbol": "diamond-open", "size": 14, "color": PALETTE[0], "line": {"width": 2}}
        place = {"x": list(map(_middle, turns["period"])), "y": turns["value"].tolist()}
        traces.append(
            place
            | {"name": "Turning point", "mode": "markers", "marker": ring, "hoverinfo": "skip"}
        )
    return figure(traces, xaxis=_time_axis(table["period"].tolist()), yaxis=axis(**scale))


def share_lines(table: pd.DataFrame, by: str) -> Figure:
    traces = [
        _shares(str(name), rows)
        | {
            "x": list(map(_middle, rows["period"])),
            "mode": "lines+markers",
            "line": {"color": PALETTE[number % 3], "dash": _DASHES[number % 3], "width": 2},
            "marker": {"symbol": _SYMBOLS[number % 3], "size": 6},
        }
        for number, (name, rows) in enumerate(table.groupby(by, sort=False))
    ]
    return _shares_figure(traces, table)


def share_bars(table: pd.DataFrame, by: str, order: Sequence[str]) -> Figure:
    """Those in `order` keep their colour from one figure to the next; any other is left out."""
    traces = [
        _shares(name, rows)
        | _bars(rows["period"])
        | {"marker": {"color": PALETTE[number], "pattern": _pattern(_PATTERNS[number])}}
        for number, name in enumerate(order)
        if len(rows := table[table[by] == name])
    ]
    return _shares_figure(traces, table, barmode="stack")


def _shares(name: str, rows: pd.DataFrame) -> Trace:
    hints = (
        f"{p}: {share:.0%}\n{name}" for p, share in zip(rows["period"], rows["share"], strict=True)
    )
    return {"name": plain(name, width=40), "y": rows["share"].tolist()} | points(
        hints, rows["share_href"]
    )


def _shares_figure(traces: list[Trace], table: pd.DataFrame, **layout: Any) -> Figure:
    below = {
        "orientation": "h",
        "yref": "container",
        "y": 0,
        "yanchor": "bottom",
        "x": 0,
        "traceorder": "normal",
    }
    return figure(
        traces,
        xaxis=_time_axis(table["period"].tolist()),
        yaxis=axis(tickformat=".0%", rangemode="tozero"),
        legend=below,
        height=340,
        **layout,
    )


def _bars(periods: "pd.Series[str]") -> Trace:
    days = 30 if len(periods) and len(periods.iloc[0]) > 4 else 365
    return {"type": "bar", "x": list(map(_middle, periods)), "width": 0.8 * days * _DAY}


def _pattern(shape: str) -> dict[str, Any]:
    return {"shape": shape, "size": 6, "solidity": 0.25, "fgcolor": "white", "fillmode": "overlay"}


def _counts_both_ways(counts: pd.DataFrame) -> dict[str, Any]:
    """Opposition is drawn downward, but is no negative number."""
    up, down = (max(counts[side].tolist(), default=0) for side in ("support", "opposition"))
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (up + down) / step <= 6)
    ticks = range(-(down // step) * step, up + 1, step)
    return {"tickvals": list(ticks), "ticktext": [f"{abs(tick):,}" for tick in ticks]}


def _terms(terms: Sequence[Term], titles: list[str], first: str, last: str) -> Trace:
    starts = [max(term.since, first) for term in terms]
    ends = [min(term.until or last, last) for term in terms]
    day = datetime.date.fromisoformat
    return {
        "type": "bar",
        "orientation": "h",
        "yaxis": "y2",
        "base": starts,
        "x": [(day(end) - day(start)).days * _DAY for start, end in zip(starts, ends, strict=True)],
        "y": [titles.index(term.title) + 0.3 for term in terms],
        "width": 0.25,
        "marker": {"color": [MUTED if term.until else GREY for term in terms]},
        "name": "In office",
    } | points(
        (f"{t.title}\n{t.since} to {t.until or 'no recorded end'}" for t in terms),
        (term.href for term in terms),
    )


def _term_label(
    title: str, row: int, terms: Sequence[Term], first: str, last: str
) -> dict[str, Any]:
    own = [term for term in terms if term.title == title]
    start = max(first, min(term.since for term in own))
    end = min(last, max(term.until or last for term in own))
    day = datetime.date.fromisoformat
    is_late = day(start) - day(first) > day(last) - day(end)
    return {
        "text": plain(title, width=36),
        "x": end if is_late else start,
        "xanchor": "right" if is_late else "left",
        "y": row - 0.15,
        "yref": "y2",
        "showarrow": False,
        "font": {"size": 12, "color": MUTED},
    }


def _time_axis(periods: Sequence[str]) -> dict[str, Any]:
    first, last = _range(periods)
    years = int(last[:4]) - int(first[:4])
    ticks = {"tickformat": "%Y"} if years > 4 else {"tickformat": "%b %Y", "nticks": 5}
    if len(periods[0]) > 4 and len(set(periods)) < 4 and not years:
        ticks["dtick"] = "M1"
    return axis(
        type="date", range=[first, last], showgrid=False, ticks="outside", tickangle=0, **ticks
    )


def _range(periods: Sequence[str]) -> tuple[str, str]:
    first, next_year = min(periods), horizon()
    last = max((period for period in periods if period < next_year), default=max(periods))
    return (f"{first}-01-01"[:10], f"{last}-12-31" if len(last) == 4 else f"{last}-28")


def _middle(period: str) -> str:
    return f"{period}-07-02" if len(period) == 4 else f"{period}-15"
