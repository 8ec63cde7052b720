"""Two actors or parties: their stances on each other, and what the corpus models found."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from detente.errors import InputError
from detente.queries.directory import Entry
from detente.server.explorer import counting
from detente.server.explorer.charts.series import band, stance_bars
from detente.server.explorer.links import during, link
from detente.server.explorer.pages.evidence import sentences
from detente.server.explorer.pages.pair_findings import Z_95, findings
from detente.server.explorer.visit import Page, Panel, Visit

_HEADLINES, _PAIRS = 10, 12
_SHARE_AXIS = {"range": [-0.04, 1.04], "tickformat": ".0%"}


def view(visit: Visit) -> Page:
    if not {"a", "b"} <= visit.params.keys():
        busiest = counting.busiest_pairs(visit.overview.stances, _PAIRS)
        return Page("pairs.html", panels={"pairs": Panel(busiest)})
    a, b = visit.actor("a"), visit.actor("b")
    if a == b and a.kind != "party":
        raise InputError(f"Both sides are {a.name}; choose two different actors.")
    both = _selection(a, b) | {"both_ways": "1"} | visit.period
    stances = visit.overview.select(both)
    panels = dict(findings(visit, a, b)) | dict(_stance_panels(visit, a, b, stances))
    has_party = "party" in (a.kind, b.kind)
    if (has_party or "sentiment" not in panels) and (stances["date"] != "").any():
        panels["balance"] = _balance(stances, both)
    if has_party:
        busiest = _members(visit, a, b).head(_PAIRS)
        panels["members"] = Panel(counting.with_pair_links(busiest, both))
    context = {
        "a": a,
        "b": b,
        "ways": {"a-on-b": (a, b)} | ({"b-on-a": (b, a)} if a != b else {}),
        "support": int(stances["support"].sum()),
        "opposition": int(stances["opposition"].sum()),
        "hearsay": len(visit.overview.select(both | {"hearsay": "1"})),
        "captures": counting.captures(stances),
        "headlines": sentences(visit, stances.head(_HEADLINES)),
        "selection": both,
    }
    return Page("pair.html", context, panels)


def _selection(source: Entry, target: Entry) -> dict[str, str]:
    return counting.as_side("source", source) | counting.as_side("target", target)


def _stance_panels(
    visit: Visit, a: Entry, b: Entry, both: pd.DataFrame
) -> Iterator[tuple[str, Panel]]:
    by = counting.grain(both["date"])
    span = counting.span(both, by)
    for name, (source, target) in {"a-on-b": (a, b), "b-on-a": (b, a)}.items():
        selection = _selection(source, target) | visit.period
        counts = counting.timeline(visit.overview.select(selection), selection, by)
        yield name, Panel(counts, stance_bars(counts, span) if len(counts) else None)


def _members(visit: Visit, a: Entry, b: Entry) -> pd.DataFrame:
    """Pairs of people, that of `a` first. Whoever changed party can be on either side."""
    there = visit.overview.select(_selection(a, b) | visit.period)
    if a == b:
        return counting.pairs(there)
    back = visit.overview.select(_selection(b, a) | visit.period)
    turned = back.rename(columns={"source": "target", "target": "source"})
    both = pd.concat([there, turned]).rename(columns={"source": "first", "target": "second"})
    return counting.ordered_pairs(both)


def _balance(stances: pd.DataFrame, selection: dict[str, str]) -> Panel:
    """The share of support, with Wilson's interval, where no sentiment was fitted."""
    counts = counting.timeline(stances, selection, counting.grain(stances["date"]))
    total = counts["support"] + counts["opposition"]
    centre = (counts["support"] + Z_95**2 / 2) / (total + Z_95**2)
    spread = np.sqrt(counts["support"] * counts["opposition"] / total + Z_95**2 / 4)
    margin = Z_95 * spread / (total + Z_95**2)
    table = pd.DataFrame(
        {
            "period": counts["period"],
            "stances": total,
            "share": counts["support"] / total,
            "low": centre - margin,
            "high": centre + margin,
            "stances_href": [
                link("news", during(period, selection)) for period in counts["period"]
            ],
        }
    )
    hints = (f"{p}: {share:.0%} of {n:,} are support" for p, n, share, *_ in table.to_numpy())
    drawn = table.rename(columns={"share": "value", "stances_href": "href"})
    return Panel(table, band(drawn, hints, name="Share of support", scale=_SHARE_AXIS))
