"""The signed graph of a period."""

import pandas as pd
from starlette.responses import RedirectResponse, Response

from detente.queries.overview import GROUPS, Selection
from detente.server.explorer import counting
from detente.server.explorer.charts.maps import Node, network
from detente.server.explorer.links import link
from detente.server.explorer.pages.groups import groups_in_the_news
from detente.server.explorer.rendering import download_table
from detente.server.explorer.visit import Page, Panel, Visit

_MOST_NODES, _MOST_EDGES, _MOST_CHOICES = 44, 110, 80


def view(visit: Visit) -> Page | Response:
    if not visit.params and (year := _busiest_year(visit, visit.overview.stances)):
        return RedirectResponse(link("network", since=year, until=year))
    chosen = {kind: visit.item(kind) for kind in GROUPS if kind in visit.params}
    filters = visit.period | chosen | ({"among": "1"} if "among" in visit.params else {})
    stances, weight = visit.overview.select(filters), visit.number("weight", 1)
    pairs = counting.pairs(stances)
    pairs = pairs[pairs["stances"] >= weight]
    if visit.params.get("csv") == "network":  # All pairs, not only those that can be drawn.
        return download_table(pairs, "network", visit.directory)
    year = _busiest_year(visit, stances)
    groups = groups_in_the_news(visit)
    context = {
        "pairs": len(pairs),
        "weight": weight,
        "year": year,
        "choices": {kind: _choices(groups, kind, chosen.get(kind)) for kind in GROUPS},
    }
    drawn = (
        {"network": draw_network(visit, pairs, filters, year=year, height=680)}
        if len(pairs)
        else {}
    )
    return Page("network.html", context, drawn)


def draw_network(
    visit: Visit, pairs: pd.DataFrame, filters: Selection, *, year: str = "", height: int
) -> Panel:
    """The heaviest of `pairs`, which are in that order, coloured by the camps of `year`."""
    shown: dict[str, int] = {}
    kept: list[int] = []
    for row, (first, second, count) in enumerate(
        pairs[["first", "second", "stances"]].head(4 * _MOST_EDGES).to_numpy()
    ):
        if len(shown.keys() | {first, second}) <= _MOST_NODES and len(kept) < _MOST_EDGES:
            kept.append(row)
            for qid in (first, second):
                shown[qid] = shown.get(qid, 0) + count
    edges = counting.with_pair_links(pairs.iloc[kept], filters)
    camps = camps_of(visit, year)
    nodes = [
        Node(
            qid,
            visit.directory[qid].name,
            count,
            link("actor", id=qid, **visit.period),
            camps.get(qid, ""),
        )
        for qid, count in sorted(shown.items(), key=lambda item: -item[1])
    ]
    return Panel(edges, network(nodes, edges, height=height))


def camps_of(visit: Visit, year: str) -> dict[str, str]:
    camps = visit.overview.camps
    members = camps[camps["year"] == year]
    return dict(zip(members["actor"], members["camp"], strict=True))


def _choices(groups: pd.DataFrame, kind: str, chosen: str | None) -> list[str]:
    """The largest groups of a kind, and the chosen one even if it is not among them."""
    largest = list(groups["group"][groups["kind"] == kind].head(_MOST_CHOICES))
    return [*largest, chosen] if chosen and chosen not in largest else largest


def _busiest_year(visit: Visit, stances: pd.DataFrame) -> str:
    """Camps are found for each year, and one picture can show only one year's."""
    years, with_camps = stances["year"].value_counts(), {*visit.overview.camps["year"].unique()}
    return next((year for year in years.index if year in with_camps), "")
