"""The sentences behind a number: stances, or all the passages that the corpus models read."""

import re

import pandas as pd
from pyoxigraph import Literal, NamedNode
from starlette.responses import Response

from detente.graph.messages import LimitError
from detente.queries.frames import read_frame
from detente.queries.overview import GROUPS, SIDES
from detente.server.explorer.rendering import download_table
from detente.server.explorer.visit import Page, Visit, to_terms

_PER_PAGE = 25
# Few enough to stay well inside the limit on a query's length.
_STANCES_PER_QUERY = 500
_NAMING = (*SIDES, *(f"{side}_party" for side in SIDES), *GROUPS)
# A context word is a lemma, and its plural may end otherwise: "sanção", "sanções".
_INFLECTED_END = re.compile(r"(?<=\w{3})(ão|ês|[lmy])$")
_TEXT_FILTERS = ("outlet", "outlet_country", "word")


def view_stances(visit: Visit) -> Page | Response:
    params = visit.params
    selection = (
        {name: visit.item(name) for name in _NAMING if name in params}
        | {
            name: params[name].lower()
            for name in ("both_ways", "among", "polarity", "hearsay")
            if name in params
        }
        | visit.period
    )
    stances = visit.overview.select(selection)
    if "csv" in params:
        _check_length(visit, len(stances))
        return download_table(sentences(visit, stances), "stances", visit.directory)
    window = _window(visit)
    context = {
        "selection": selection,
        "rows": sentences(visit, stances.iloc[window.start : window.stop]),
        "count": len(stances),
        "hearsay": len(visit.overview.select(selection | {"hearsay": "1"})),
        "has_more": window.stop < len(stances),
    }
    return Page("news.html", context)


def view_passages(visit: Visit) -> Page | Response:
    params = visit.params
    actors = {"source": visit.actor("source").id}
    actors |= {"target": visit.actor("target").id} if "target" in params else {}
    filters = {name: params[name] for name in _TEXT_FILTERS if name in params}
    terms = dict(to_terms(visit.period, actors))
    for name, text in filters.items():
        terms[name] = [Literal(_INFLECTED_END.sub("", text) if name == "word" else text)]
    window = range(visit.backend.settings.max_csv_sentences) if "csv" in params else _window(visit)
    rows = read_frame(
        visit.backend,
        "pages/passages",
        terms,
        numbers=["sentiment", "confidence"],
        window=range(window.start, window.stop + 1),
    )
    if "csv" in params:
        _check_length(visit, len(rows))
        return download_table(rows, "passages", visit.directory)
    selection = actors | filters | visit.period
    context = {
        "selection": selection,
        "rows": rows.head(_PER_PAGE),
        "has_more": len(rows) > _PER_PAGE,
    }
    return Page("passages.html", context)


def sentences(visit: Visit, stances: pd.DataFrame) -> pd.DataFrame:
    """These rows of the overview, with their evidence."""
    nodes = list(map(NamedNode, stances["stance"]))
    details = [
        read_frame(
            visit.backend,
            "pages/evidence",
            {"stances": nodes[start : start + _STANCES_PER_QUERY]},
            numbers=["confidence"],
        )
        for start in range(0, max(len(nodes), 1), _STANCES_PER_QUERY)
    ]
    rows = stances[["stance", "date", "source", "polarity", "target"]]
    return rows.merge(pd.concat(details).drop_duplicates("stance"), on="stance")


def _window(visit: Visit) -> range:
    page = visit.number("page", 1)
    return range((page - 1) * _PER_PAGE, page * _PER_PAGE)


def _check_length(visit: Visit, rows: int) -> None:
    if rows > (most := visit.backend.settings.max_csv_sentences):
        raise LimitError(
            f"A download holds at most {most:,} sentences; choose a shorter period, "
            "or raise DETENTE_MAX_CSV_SENTENCES."
        )
