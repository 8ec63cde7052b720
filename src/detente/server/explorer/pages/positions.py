"""Where actors stand in the latent space, period by period."""

import pandas as pd

from detente.errors import InputError
from detente.queries.overview import count_by_actor
from detente.server.explorer.charts.maps import Node, Place, positions
from detente.server.explorer.counting import grain
from detente.server.explorer.links import link
from detente.server.explorer.pages.network import camps_of
from detente.server.explorer.visit import Page, Panel, Visit

_MOST_NODES = 40


def view(visit: Visit) -> Page:
    months = visit.overview.positions
    if months.empty:
        return Page("positions.html")
    period_of = months["month"].str[: 4 if grain(months["month"]) == "year" else 7]
    sizes = period_of.value_counts().sort_index()
    periods = sizes.index.tolist()
    period = visit.params.get("period") or str(sizes.idxmax())
    if period not in periods:
        raise InputError(
            f"There are no positions for {period!r}; try {periods[0]} to {periods[-1]}."
        )
    at = periods.index(period)
    before, after = periods[at - 1] if at else "", "".join(periods[at + 1 : at + 2])

    table = _means(months[period_of == period])
    counts = count_by_actor(visit.overview.select({"since": period, "until": period}))
    table["stances"] = table["actor"].map(counts).fillna(0).astype(int)
    table = table.sort_values("stances", ascending=False, kind="stable")
    table["x_href"] = table["y_href"] = (
        link("passages", since=period, until=period) + "&source=" + table["actor"]
    )
    table["stances_href"] = (
        link("news", since=period, until=period, both_ways=1) + "&source=" + table["actor"]
    )
    camps = camps_of(visit, period[:4])
    nodes = [
        Node(qid, visit.directory[qid].name, count, href, camps.get(qid, ""))
        for qid, count, href in table[["actor", "stances", "x_href"]].head(_MOST_NODES).to_numpy()
    ]
    figure = positions(nodes, _places(table), _places(_means(months[period_of == before])))
    context = {"period": period, "periods": periods, "before": before, "after": after}
    return Page("positions.html", context, {"positions": Panel(table, figure)})


def _means(months: pd.DataFrame) -> pd.DataFrame:
    return months.groupby("actor", as_index=False)[["x", "y"]].mean()


def _places(table: pd.DataFrame) -> dict[str, Place]:
    return {
        actor: (round(x, 3), round(y, 3)) for actor, x, y in table[["actor", "x", "y"]].to_numpy()
    }
