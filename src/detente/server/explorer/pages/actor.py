"""A person, party, country or organisation."""

from collections import defaultdict

import pandas as pd

from detente.kb.properties import FAMILY, STORED_PROPERTIES
from detente.queries.directory import Entry
from detente.queries.names import parse_qid
from detente.queries.overview import SIDES, count_by_actor
from detente.server.explorer import counting
from detente.server.explorer.charts.series import Term, stance_bars
from detente.server.explorer.links import link
from detente.server.explorer.pages.evidence import sentences
from detente.server.explorer.pages.network import draw_network
from detente.server.explorer.visit import Page, Panel, Visit

_LISTED = ("P102", "P39", "P35", "P6", "P27", "P17", "P36", "P106", "P69", *FAMILY)
_YEARS = {"P569": "born", "P570": "died", "P571": "founded", "P576": "dissolved"}
_TERMS = ("P39", "P35", "P6")
_OFFICES_DRAWN, _NEIGHBOURS, _OTHER_EDGES, _HEADLINES = 4, 15, 25, 10


def view(visit: Visit) -> Page:
    actor, overview = visit.actor("id"), visit.overview
    everything = counting.as_side("source", actor) | {"both_ways": "1"} | visit.period
    stances = overview.select(everything)
    facts = visit.ask("pages/facts", actor=actor.id)
    by = counting.grain(stances["date"])
    span = counting.span(stances, by)
    terms = _terms(facts, span, everything)

    panels, totals = {}, {}
    for way, own, other in (("received", *SIDES[::-1]), ("given", *SIDES)):
        selection = counting.as_side(own, actor) | visit.period
        rows = overview.select(selection)
        counts = counting.timeline(rows, selection, by)
        panels[way] = Panel(counts, stance_bars(counts, span, terms) if len(counts) else None)
        for side in counting.POLARITIES:
            panels[f"{side}-{way}"] = Panel(counting.ranking(rows, selection, other, side))
            totals[side, way] = int(rows[side].sum()), link("news", selection, polarity=side)
    if len(circle := _circle(visit, actor, stances)):
        filters = visit.period | ({"party": actor.id} if actor.kind == "party" else {})
        panels["network"] = draw_network(visit, circle, filters, height=460)
    context = {
        "actor": actor,
        "facts": _listed(facts),
        "years": _years(facts),
        "totals": totals,
        "count": len(stances),
        "hearsay": len(overview.select(everything | {"hearsay": "1"})),
        "selection": everything,
        "captures": counting.captures(stances),
        "headlines": sentences(visit, stances.head(_HEADLINES)),
        "all_news": link("news", everything),
    }
    return Page("actor.html", context, panels)


def _circle(visit: Visit, actor: Entry, own: pd.DataFrame) -> pd.DataFrame:
    """Its heaviest pairs, and some among those others."""
    if actor.kind == "party":
        return counting.pairs(own).head(_OTHER_EDGES)
    circle = count_by_actor(own).index[:_NEIGHBOURS]
    stances = visit.overview.select(visit.period)
    among = stances[stances["source"].isin(circle) & stances["target"].isin(circle)]
    pairs = counting.pairs(among)
    is_own = (pairs["first"] == actor.id) | (pairs["second"] == actor.id)
    return pd.concat([pairs[is_own], pairs[~is_own].head(_OTHER_EDGES)])


def _terms(facts: pd.DataFrame, span: list[str], selection: dict[str, str]) -> list[Term]:
    """The offices in which most of the span was spent; for a country, its leaders."""
    if not span:
        return []
    first, last = min(span), f"{max(span)}~"
    dated = facts[facts["property"].isin(_TERMS) & (facts["name"] != "") & (facts["since"] != "")]
    # A term with no end may be long over, unless none has begun since.
    is_latest = dated["since"] == dated.groupby("property")["since"].transform("max")
    ends = dated["until"].where(dated["until"] != "", dated["since"].mask(is_latest, "9999"))
    dated = dated[(ends >= first) & dated["since"].between("0001", ends) & (dated["since"] < last)]
    terms = [
        Term(name, since, until, link("news", selection, since=since, until=until))
        for name, since, until in dated[["name", "since", "until"]].drop_duplicates().to_numpy()
    ]
    years: dict[str, int] = defaultdict(int)
    for term in terms:
        years[term.title] += int(min(term.until or last, last)[:4]) - int(
            max(term.since, first)[:4]
        )
    longest = sorted(years, key=years.__getitem__, reverse=True)[:_OFFICES_DRAWN]
    return sorted((term for term in terms if term.title in longest), key=lambda term: term.since)


def _listed(facts: pd.DataFrame) -> dict[str, dict[tuple[str, str], list[tuple[str, str]]]]:
    """For each property's name, each value with the years of all its terms."""
    listed: dict[str, dict[tuple[str, str], list[tuple[str, str]]]] = {}
    rows = facts[["property", "value", "name", "since", "until"]].to_numpy().tolist()
    for wanted in _LISTED:
        for prop, value, name, since, until in rows:
            if prop == wanted and name and (qid := parse_qid(value)):
                spans = listed.setdefault(STORED_PROPERTIES[prop], {}).setdefault((qid, name), [])
                if (since or until) and (since[:4], until[:4]) not in spans:
                    spans.insert(0, (since[:4], until[:4]))
    return listed


def _years(facts: pd.DataFrame) -> dict[str, str]:
    """Only those on which Wikidata's best statements agree."""
    best = facts[(facts["is_best"] == "true") & (facts["is_vague"] == "false")]
    found = {word: best["value"][best["property"] == prop] for prop, word in _YEARS.items()}
    years = {word: {value[:4] for value in values} for word, values in found.items()}
    agreed = {word: each.pop() for word, each in years.items() if len(each) == 1}
    return {word: year for word, year in agreed.items() if year.isdecimal()}
