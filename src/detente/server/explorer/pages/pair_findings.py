"""The corpus models' results for a pair, from the named queries. One with no rows has no panel."""

from collections.abc import Iterator

import pandas as pd

from detente.queries.directory import Entry
from detente.records import MOST_SENTIMENT
from detente.server.explorer.charts.outlets import intervals
from detente.server.explorer.charts.series import band, share_bars, share_lines
from detente.server.explorer.counting import grain
from detente.server.explorer.links import during, link
from detente.server.explorer.visit import Panel, Visit

Z_95 = 1.96

Panels = Iterator[tuple[str, Panel]]
Pair = dict[str, str]

_TREND = ["passages", "sentiment", "uncertainty", "from_source", "from_target", "change"]
_TURNING_POINTS, _EVENT_CLASSES, _OUTLETS = 5, 6, 12
_LEAST_CHANGE = 0.25


def findings(visit: Visit, a: Entry, b: Entry) -> Panels:
    pair = {"source": a.id, "target": b.id}
    trend = visit.ask("trend", numbers=_TREND, **pair)
    if trend.empty:
        if len(inferred := visit.ask("inferred-trend", numbers=["inferred_sentiment"], **pair)):
            yield "inferred", Panel(inferred)
        return
    trend["passages_href"] = [link("passages", during(month, pair)) for month in trend["month"]]
    by = grain(trend["month"])
    turns = trend[trend["change"] >= _LEAST_CHANGE].nlargest(_TURNING_POINTS, "change")
    if len(turns):
        numbers = ["change", "passages", "sentiment_before", "sentiment"]
        told = visit.ask("turning-points", numbers=numbers, **pair)
        yield "turning-points", Panel(told.merge(turns[["month", "passages_href"]]))
    yield from _sentiment(trend.dropna(subset="sentiment"), turns["month"])
    yield from _relations(visit, pair, by)
    yield from _events(visit, pair, by)
    yield from _outlets(visit, pair)


def _sentiment(trend: pd.DataFrame, turns: "pd.Series[str]") -> Panels:
    if trend.empty:
        return
    margin = Z_95 * trend["uncertainty"]
    drawn = pd.DataFrame(
        {
            "period": trend["month"],
            "value": trend["sentiment"],
            "low": (trend["sentiment"] - margin).clip(lower=-MOST_SENTIMENT),
            "high": (trend["sentiment"] + margin).clip(upper=MOST_SENTIMENT),
            "marked": trend["month"].isin(turns),
            "href": trend["passages_href"],
        }
    )
    rows = trend[["month", "sentiment", "passages"]].to_numpy()
    hints = (f"{month}: {value:+.1f}\nSentences: {count:,.0f}" for month, value, count in rows)
    yield "sentiment", Panel(trend, band(drawn, hints, name="Sentiment"))


def _relations(visit: Visit, pair: Pair, by: str) -> Panels:
    months = visit.ask("relation-trend", numbers=["passages", "weight"], **pair)
    if len(months):
        table = _mix(months, "relation", "weight", "passages", by, pair | visit.months)
        yield "relations", Panel(table, share_lines(table, "relation"))
    words = visit.ask("context-words", numbers=["score"], **pair)
    if len(words):
        order = [*months["relation"].unique(), *words["relation"].value_counts().index]
        words = words.sort_values("relation", key=lambda c: c.map(order.index), kind="stable")
        found = [link("passages", pair, word=word) for word in words["word"]]
        yield "context-words", Panel(words.assign(word_href=found))


def _events(visit: Visit, pair: Pair, by: str) -> Panels:
    back = {"source": pair["target"], "target": pair["source"]}
    ways = {
        name: months
        for name, way in {"a-on-b": pair, "b-on-a": back}.items()
        if len(months := visit.ask("event-mix", numbers=["events", "share"], **way))
    }
    if not ways:
        return
    both = pd.concat(ways.values())
    weights = (both["share"] * both["events"]).groupby(both["event_class"]).sum()
    order = weights.nlargest(_EVENT_CLASSES).index.tolist()
    for name, months in ways.items():
        table = _mix(months, "event_class", "share", "events", by, pair | visit.months)
        table = table[table["event_class"].isin(order)]
        if len(table):
            yield f"events-{name}", Panel(table, share_bars(table, "event_class", order))


def _mix(
    months: pd.DataFrame, part: str, share: str, count: str, by: str, params: Pair
) -> pd.DataFrame:
    """Monthly shares as those of each period, in which a month weighs as much as its count."""
    months = months.assign(
        period=months["month"].str[: 4 if by == "year" else 7], part=months[share] * months[count]
    )
    totals = months.drop_duplicates("month").groupby("period")[count].sum()
    table = months.groupby(["period", part], as_index=False)[["part"]].sum()
    links = {period: link("passages", during(period, params)) for period in totals.index}
    return table[["period", part]].assign(
        share=table["part"] / table["period"].map(totals), share_href=table["period"].map(links)
    )


def _outlets(visit: Visit, pair: Pair) -> Panels:
    for query, column, option in (
        ("outlets", "outlet", "outlet"),
        ("outlet-countries", "country", "outlet_country"),
    ):
        table = visit.ask(query, numbers=["articles", "value", "low", "high"], **pair)
        table["value_href"] = [link("passages", pair | {option: name}) for name in table[column]]
        drawn = table[table["measure"] == "sentiment"].nlargest(_OUTLETS, "articles")
        if len(drawn):
            yield (
                query,
                Panel(table, intervals(drawn.sort_values("value", ascending=False), column)),
            )
