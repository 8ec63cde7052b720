"""Counts of stances, each with the address of the sentences that it counts."""

from collections.abc import Callable, Mapping

import pandas as pd

from detente.queries.directory import Entry
from detente.queries.overview import Selection
from detente.server.explorer.charts.series import horizon
from detente.server.explorer.links import during, link

POLARITIES = ["support", "opposition"]

_MOST_YEARS_BY_MONTH = 5


def as_side(side: str, actor: Entry) -> dict[str, str]:
    """A party stands for itself and for whoever was its member on the day of the news."""
    return {f"{side}_party" if actor.kind == "party" else side: actor.id}


def grain(dates: "pd.Series[str]") -> str:
    """Whether such dates are better shown by "month" or by "year"."""
    dated = dates[dates.between("0", horizon())]
    years = int(dated.max()[:4]) - int(dated.min()[:4]) if len(dated) else 0
    return "month" if years < _MOST_YEARS_BY_MONTH else "year"


def span(stances: pd.DataFrame, by: str) -> list[str]:
    """The months or years in which there are any."""
    return list(stances[by][stances["date"] != ""].unique())


def captures(stances: pd.DataFrame) -> int:
    return int((stances["capture"] != "").sum())


def busiest_pairs(stances: pd.DataFrame, most: int) -> pd.DataFrame:
    return with_pair_links(pairs(stances).head(most), {})


def timeline(stances: pd.DataFrame, selection: Selection, by: str) -> pd.DataFrame:
    counts = stances[stances["date"] != ""].groupby(by)[POLARITIES].sum()
    return _linked(
        counts.rename_axis("period").reset_index(), lambda row: during(row["period"], selection)
    )


def ranking(stances: pd.DataFrame, selection: Selection, side: str, polarity: str) -> pd.DataFrame:
    counts: pd.DataFrame = stances[stances[polarity]].value_counts(side).reset_index(name="stances")
    counts = counts.sort_values(["stances", side], ascending=[False, True])
    # A QID needs no escaping, and a ranking can have thousands.
    address = link("news", selection, polarity=polarity)
    return counts.assign(stances_href=f"{address}&{side}=" + counts[side])


def pairs(stances: pd.DataFrame) -> pd.DataFrame:
    """Both directions together, most stances first."""
    counts = stances.groupby(["source", "target"], sort=False)[POLARITIES].sum().reset_index()
    counts = counts[counts["source"] != counts["target"]]
    is_sorted = counts["source"] < counts["target"]
    counts["first"] = counts["source"].where(is_sorted, counts["target"])
    counts["second"] = counts["target"].where(is_sorted, counts["source"])
    return ordered_pairs(counts)


def ordered_pairs(rows: pd.DataFrame) -> pd.DataFrame:
    counts = rows.groupby(["first", "second"])[POLARITIES].sum().reset_index()
    counts["stances"] = counts["support"] + counts["opposition"]
    return counts.sort_values("stances", ascending=False, kind="stable")


def with_pair_links(counts: pd.DataFrame, filters: Selection) -> pd.DataFrame:
    def between(row: Mapping[str, str]) -> Selection:
        return {**filters, "source": row["first"], "target": row["second"], "both_ways": "1"}

    return _linked(counts, between)


def _linked(counts: pd.DataFrame, narrow: Callable[[Mapping[str, str]], Selection]) -> pd.DataFrame:
    rows = counts.rename(columns=str).to_dict("records")
    addresses = [link("news", narrow(row)) for row in rows]  # type: ignore[arg-type]
    links = {f"{side}_href": [f"{a}&polarity={side}" for a in addresses] for side in POLARITIES}
    return counts.assign(**links, stances_href=addresses)
