"""Outlets side by side."""

import pandas as pd

from detente.server.explorer.charts.style import (
    GREY,
    INK,
    SENTIMENT_AXIS,
    Figure,
    axis,
    figure,
    plain,
    points,
)


def intervals(table: pd.DataFrame, by: str) -> Figure:
    """A dot and its 95% interval for each row."""
    rows = table[[by, "value", "articles"]].to_numpy().tolist()
    dots = {
        "x": table["value"].tolist(),
        "y": list(range(len(table))),
        "mode": "markers",
        "marker": {"color": INK, "size": 9},
        "error_x": {"array": (table["high"] - table["value"]).tolist(), "color": GREY, "width": 0},
    } | points(
        (f"{name}\n{value:+.2f} in {articles:,.0f} articles" for name, value, articles in rows),
        table["value_href"],
    )
    names = [plain(name, width=22) for name in table[by]]
    return figure(
        [dots],
        xaxis=axis(**SENTIMENT_AXIS),
        yaxis=axis(
            tickvals=dots["y"], ticktext=names, range=[len(names) - 0.5, -0.5], zeroline=False
        ),
        height=60 + 28 * len(names),
        showlegend=False,
    )
