"""Actors by name, also where another view was given a name that fits several or none."""

import pandas as pd

from detente.server.explorer.links import link
from detente.server.explorer.visit import Page, Panel, Visit

_MOST = 50


def view(visit: Visit) -> Page:
    return _results(visit, visit.params.get("q", ""), "actor", {}, "id")


def choose(visit: Visit, path: str, parameter: str) -> Page:
    return _results(visit, visit.params[parameter], path, visit.params, parameter)


def _results(visit: Visit, text: str, path: str, params: dict[str, str], parameter: str) -> Page:
    entries = [match.entry for match in visit.directory.search(text, unfinished=True)]
    choices = [(entry, link(path, params | {parameter: entry.id})) for entry in entries[:_MOST]]
    table = pd.DataFrame(
        [(e.id, e.kind, e.stances) for e in entries], columns=["actor", "kind", "stances"]
    )
    context = {"text": text, "choices": choices, "total": len(entries)}
    return Page("search.html", context, {"actors": Panel(table)})
