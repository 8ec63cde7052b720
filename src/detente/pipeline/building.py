"""Adding news to a store, linking it afresh, and extracting with no store at all."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from detente.files import File, Files, as_paths
from detente.graph.vocabulary import own_iri
from detente.kb.base import KnowledgeBase
from detente.news.dates import DateOrder
from detente.news.entries import Choice
from detente.news.reading import read_news
from detente.news.rows import BadRow, Row
from detente.pipeline import knowledge
from detente.pipeline.demo import DEMO_NEWS, DEMO_OUTLET, refuse_other_work
from detente.pipeline.options import Options
from detente.pipeline.passes import started
from detente.pipeline.summary import Summary
from detente.pipeline.updating import Update, updating, without_store
from detente.records import Extraction
from detente.settings import DEFAULT_STORE


def build(
    news: Files,
    *,
    kb: Files = (),
    store: File = DEFAULT_STORE,
    lang: str | None = None,
    date_order: DateOrder | None = None,
    columns: Mapping[str, str] | None = None,
    analysis: bool = True,
    options: Options | None = None,
) -> Summary:
    """Add news to a store, which is created if need be. What it holds already is not redone."""
    options, store = options or Options(), Path(store)
    rows, given = _open(news, kb, options, lang=lang, date_order=date_order, columns=columns)
    with updating(store, options, kb=given, create=True) as update:
        ledger, monitor = update.passes.ledger, options.monitor
        if DEMO_NEWS not in as_paths(news) and DEMO_OUTLET in ledger.outlets():
            ledger.forget(Choice(outlets=(DEMO_OUTLET,)))
            monitor.report("Took the demo's sample out of the store.")
        if (given or options.changes_links) and not _linked_alike(update):
            monitor.report("News already stored keeps its links until `detente relink`.")
        update.passes.read(rows)
        summary = update.finish(analysis=analysis)
    monitor.finish(summary)
    return summary


def build_demo(store: Path, *, options: Options) -> Summary:
    refuse_other_work(store)
    return build(DEMO_NEWS, store=store, options=options)


def relink(
    store: File = DEFAULT_STORE, *, analysis: bool = True, options: Options | None = None
) -> Summary:
    """Link all stored news afresh, giving the graph that one new build would."""
    options = options or Options()
    with updating(Path(store), options) as update:
        update.passes.ledger.restart()
        summary = update.finish(analysis=analysis)
    options.monitor.finish(summary)
    return summary


def extract(
    news: Files,
    *,
    kb: Files = (),
    lang: str | None = None,
    date_order: DateOrder | None = None,
    columns: Mapping[str, str] | None = None,
    everything: bool = False,
    options: Options | None = None,
) -> Iterator[Extraction]:
    """What `build` would put in an empty store or, with `everything`, each article's mentions."""
    options = options or Options()
    rows, given = _open(news, kb, options, lang=lang, date_order=date_order, columns=columns)
    setup = options.setup(given or knowledge.starter_knowledge())
    with without_store(setup, options) as passes:
        passes.read(rows)
        passes.elect()
        passes.count()
        for _, extractions, _ in passes.extract(everything=everything):
            yield from (found for found in extractions if found.passages or everything)
        options.monitor.finish(passes.summary)


def _open(
    news: Files, kb: Files, options: Options, **how: Any
) -> tuple[Iterator[Row | BadRow], KnowledgeBase | None]:
    """Fail on a missing or unreadable file before any store is touched."""
    rows = read_news(news, settings=options.settings, **how)
    return started(rows), KnowledgeBase.from_files(as_paths(kb)) if kb else None


def _linked_alike(update: Update) -> bool:
    """Whether the store has no links yet, or has some from a run like this one."""
    run = own_iri("run", update.passes.crew.setup.run().id)
    return update.graph.describes(run) or not update.passes.ledger.has_links()
