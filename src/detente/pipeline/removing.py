"""Taking articles, sources and outlets out of a store, with all that was derived from them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from detente.errors import InputError
from detente.files import File, Files, as_list
from detente.graph.layout import check_format
from detente.graph.writer import GraphWriter
from detente.news.entries import Choice
from detente.news.ledger import LEDGER_FILE, Ledger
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
        is_resumed, choices = ledger.owes_a_removal(), [Choice()]
        for name in map(str, as_list(names)):
            if any(choice := _choose(name, graph, ledger)):
                choices.append(choice)
            elif is_resumed:  # The stopped command has forgotten its names already.
                update.passes.monitor.report(f"The store no longer has {name}.")
            else:
                raise InputError(
                    f"The store in {store} has no source, outlet or article called {name!r}; "
                    "`detente remove` alone lists its sources."
                )
        forget_parses(graph.directory)
        rows = ledger.forget(Choice(*(sum(part, ()) for part in zip(*choices, strict=True))))
        update.finish(analysis=analysis and (had_results or is_resumed))
        return Removal(rows, before - graph.count_stances())


def stored_sources(store: Path) -> dict[str, int]:
    """How many rows each source gave."""
    check_format(store)
    with Ledger(store / LEDGER_FILE) as ledger:
        return ledger.sources()


def _choose(name: str, graph: GraphWriter, ledger: Ledger) -> Choice:
    if not name.strip():
        return Choice()
    sources, outlet = _sources_called(name, list(ledger.sources())), name.removeprefix("outlet:")
    published = graph.articles_of_outlet(outlet)
    if published or outlet in ledger.outlets():
        if sources:
            raise InputError(f"{name} is a source and an outlet; write ./{name} or outlet:{name}.")
        imported = published - ledger.stories(list(published)).keys()  # Only the graph has those.
        return Choice(outlets=(outlet,), articles=tuple(imported))
    if sources:
        return Choice(sources=sources)
    name = name.removeprefix("urn:detente:article:")
    return Choice(articles=tuple({*ledger.articles_called(name), *graph.articles_called(name)}))


def _sources_called(name: str, sources: Sequence[str]) -> tuple[str, ...]:
    """A file, or all in a folder. From another place, the end of a file's path will do."""
    origin = origin_of(name)
    if "://" in origin:  # A feed's address may well start those of others.
        return tuple(source for source in sources if source == origin)
    if found := _within(origin, sources):
        return found
    if Path(name).exists() or not Path(name).suffix:
        return ()
    ending = f"/{Path(name)}/"
    paths = (f"{each}/".rpartition(ending) for each in sources)
    alike = sorted({start + ending[:-1] for start, found, _ in paths if found})
    if len(alike) > 1:
        raise InputError(f"{name} may be {' or '.join(alike[:2])}; give its whole path.")
    return _within(alike[0], sources) if alike else ()


def _within(origin: str, sources: Iterable[str]) -> tuple[str, ...]:
    return tuple(each for each in sources if each == origin or each.startswith(f"{origin}/"))
