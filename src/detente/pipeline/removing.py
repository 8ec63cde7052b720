"""Taking articles, sources and outlets out of a store, with all that was derived from them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from detente.errors import InputError
from detente.files import File, Files, as_list
from detente.graph.layout import check_format
from detente.graph.writer import GraphWriter
from detente.news.ledger import LEDGER_FILE, Choice, Ledger
from detente.news.sources import origin_of
from detente.pipeline.analysis import forget_parses
from detente.pipeline.options import Options
from detente.pipeline.updating import updating
from detente.settings import DEFAULT_STORE


class Removal(NamedTuple):
    rows: int
    """Duplicates included."""
    stances: int
    """How many fewer the graph has."""


def remove(
    names: Files,
    *,
    store: File = DEFAULT_STORE,
    analysis: bool = True,
    options: Options | None = None,
) -> Removal:
    """Each name is a source as `build` got it, an outlet, or an article's address or IRI."""
    with updating(Path(store), options or Options()) as update:
        graph, ledger = update.graph, update.passes.ledger
        had_results, before = bool(graph.analysis()), graph.count_stances()
        try:
            choices = [_choose(os.fspath(name), graph, ledger) for name in as_list(names)]
        except InputError as error:
            if not ledger.owes_a_removal():
                raise
            update.passes.monitor.report(f"{error} Finishing a removal that was stopped.")
            choices, had_results = [Choice()], True
        forget_parses(graph.directory)
        rows = ledger.forget(Choice(*(sum(part, ()) for part in zip(*choices, strict=True))))
        update.finish(analysis=analysis and had_results)
        return Removal(rows, before - graph.count_stances())


def stored_sources(store: Path) -> dict[str, int]:
    """How many rows each source gave."""
    check_format(store)
    with Ledger(store / LEDGER_FILE) as ledger:
        return ledger.sources()


def _choose(name: str, graph: GraphWriter, ledger: Ledger) -> Choice:
    if not name.strip():
        raise InputError("Name a source, an outlet or an article to remove.")
    if sources := _sources_called(name, list(ledger.sources())):
        return Choice(sources=sources)
    # Imported articles are only in the graph.
    published = graph.articles_of_outlet(name)
    if published or name in ledger.outlets():
        imported = published - ledger.stories(list(published)).keys()
        return Choice(outlets=(name,), articles=tuple(imported))
    name = name.removeprefix("urn:detente:article:")
    if articles := {*ledger.articles_called(name), *graph.articles_called(name)}:
        return Choice(articles=tuple(articles))
    raise InputError(
        f"The store in {graph.directory} has no source, outlet or article called {name}; "
        "`detente remove` alone lists its sources."
    )


def _sources_called(name: str, sources: Sequence[str]) -> tuple[str, ...]:
    """A file, or all in a folder. From another place, the end of its path will do."""
    origin = origin_of(name)
    if "://" in origin:  # A feed's address may well start those of others.
        return tuple(source for source in sources if source == origin)
    if found := _within(origin, sources):
        return found
    ending = f"/{Path(name)}"
    alike = [] if Path(name).exists() else [each for each in sources if each.endswith(ending)]
    if len(alike) > 1:
        raise InputError(f"{name} may be {' or '.join(sorted(alike)[:2])}; give its whole path.")
    return tuple(alike)


def _within(origin: str, sources: Iterable[str]) -> tuple[str, ...]:
    return tuple(each for each in sources if each == origin or each.startswith(f"{origin}/"))
