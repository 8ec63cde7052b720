"""The front page: what the graph holds, and where to start."""

import pandas as pd

from detente.server.explorer import counting
from detente.server.explorer.charts.series import stance_bars
from detente.server.explorer.links import link
from detente.server.explorer.visit import Page, Panel, Visit

_PAIRS, _CHANGES, _ACTORS = 8, 8, 12
_LEAST_PASSAGES = 2


def view(visit: Visit) -> Page:
    stances = visit.overview.stances
    counts = counting.timeline(stances, {}, counting.grain(stances["date"]))
    figure = stance_bars(counts, counts["period"].tolist()) if len(counts) else None
    named = visit.overview.counts
    return Page(
        "home.html",
        {
            "support": int(stances["support"].sum()),
            "opposition": int(stances["opposition"].sum()),
            "actors": len(named),
            "most_named": named.index[:_ACTORS].tolist(),
        },
        {
            "timeline": Panel(counts, figure),
            "pairs": Panel(counting.busiest_pairs(stances, _PAIRS)),
            "changes": Panel(_changes(visit)),
        },
    )


def _changes(visit: Visit) -> pd.DataFrame:
    changes = visit.overview.changes
    changes = changes[changes["passages"] >= _LEAST_PASSAGES]
    changes = changes.drop_duplicates(["source", "target"]).head(_CHANGES)
    months = changes[["source", "target", "month"]].to_numpy()
    return changes.assign(
        passages_href=[link("passages", source=a, target=b, since=m, until=m) for a, b, m in months]
    )
