"""Adding news to a store, linking it afresh, and extracting with no store at all."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from detente.files import File, Files, as_paths
from detente.graph.vocabulary import own_iri
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.news.dates import DateOrder
from detente.news.ledger import LEDGER_FILE, Ledger, Stage
from detente.news.reading import read_news
from detente.news.rows import BadRow, Row
from detente.pipeline import knowledge
from detente.pipeline.analysis import analyze_graph
from detente.pipeline.demo import DEMO_NEWS, DEMO_OUTLET, refuse_other_work
from detente.pipeline.extractor import Setup
from detente.pipeline.options import Options
from detente.pipeline.passes import Passes, started
from detente.pipeline.summary import Summary
from detente.records import Extraction
from detente.settings import DEFAULT_STORE

_ARTICLES_PER_BATCH = 2_000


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
    if not store.exists():
        # A wrong option must not leave an empty store behind.
        options.setup(given or knowledge.starter_knowledge())
    with GraphWriter(store, create=True) as graph, Ledger(store / LEDGER_FILE) as ledger:
        setup = options.setup(knowledge.current(store, given), store)
        setup.index_aliases()
        passes = Passes(ledger, options.monitor, options.workers)
        if DEMO_NEWS not in as_paths(news) and ledger.forget(DEMO_OUTLET, graph.remove):
            options.monitor.report("Took the demo's sample out of the store.")
        if (given or options.aliases or options.model) and not _linked_alike(graph, ledger, setup):
            options.monitor.report("News already stored keeps its links until `detente relink`.")
        passes.read(rows)
        return _bring_up_to_date(graph, passes, setup, analysis=analysis)


def build_demo(store: Path, *, options: Options) -> Summary:
    refuse_other_work(store)
    return build(DEMO_NEWS, store=store, options=options)


def relink(
    store: File = DEFAULT_STORE, *, analysis: bool = True, options: Options | None = None
) -> Summary:
    """Link all stored news afresh, giving the graph that one new build would."""
    options, store = options or Options(), Path(store)
    with GraphWriter(store) as graph, Ledger(store / LEDGER_FILE) as ledger:
        setup = options.setup(knowledge.current(store), store)
        setup.index_aliases()
        ledger.restart()
        passes = Passes(ledger, options.monitor, options.workers)
        return _bring_up_to_date(graph, passes, setup, analysis=analysis)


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
    setup.index_aliases()
    with tempfile.TemporaryDirectory() as folder, Ledger(Path(folder, LEDGER_FILE)) as ledger:
        passes = Passes(ledger, options.monitor, options.workers)
        passes.read(rows)
        ledger.elect()
        passes.count(setup)
        for _, extractions in passes.extract(setup, everything=everything):
            yield from (found for found in extractions if found.passages or everything)
        options.monitor.finish(passes.summary)


def _open(
    news: Files, kb: Files, options: Options, **how: Any
) -> tuple[Iterator[Row | BadRow], KnowledgeBase | None]:
    """Fail on a missing or unreadable file before any store is touched."""
    rows = read_news(news, settings=options.settings, **how)
    return started(rows), KnowledgeBase.from_files(as_paths(kb)) if kb else None


def _linked_alike(graph: GraphWriter, ledger: Ledger, setup: Setup) -> bool:
    """Whether the store has no news yet, or has some from a run like this one."""
    return graph.describes(own_iri("run", setup.run().id)) or not ledger.numbers(Stage.DONE)


def _bring_up_to_date(
    graph: GraphWriter, passes: Passes, setup: Setup, *, analysis: bool
) -> Summary:
    """Finish all that the ledger shows as unfinished, whichever run began it."""
    passes.monitor.advance("Storing the knowledge base", 0)
    knowledge.keep_knowledge(graph, setup.kb)
    knowledge.keep_aliases(graph.directory, setup.aliases)
    knowledge.keep_model(graph.directory, setup.adapter.name)
    passes.ledger.elect(withdraw=graph.remove)
    graph.publish()
    passes.count(setup)
    run = setup.run()
    batch: list[Extraction] = []

    def commit(up_to: int) -> None:
        # The graph goes first: redoing a batch is harmless, and skipping one is not.
        graph.replace(batch, run)
        passes.ledger.record_done(up_to)
        graph.publish()
        batch.clear()

    for last, extractions in passes.extract(setup):
        batch += extractions
        if len(batch) >= _ARTICLES_PER_BATCH:
            commit(last)
    if batch:
        commit(last)
    if analysis:
        analyze_graph(graph, setup.kb, settings=setup.settings, monitor=passes.monitor)
    passes.monitor.finish(passes.summary)
    return passes.summary
