"""Adding news to a store, linking it afresh, and extracting with no store at all."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.linking.aliases import read_aliases
from detente.models.adapter import BUNDLED, Adapter
from detente.news.dates import DateOrder
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.news.reading import read_news
from detente.news.rows import BadRow, Row
from detente.pipeline import knowledge
from detente.pipeline.extractor import Setup
from detente.pipeline.passes import Passes, started
from detente.pipeline.summary import Monitor, Summary
from detente.records import Extraction
from detente.settings import DEFAULT_STORE, Settings

File = str | PathLike[str]
Files = File | Sequence[File]

_ARTICLES_PER_BATCH = 2_000


@dataclass(frozen=True, kw_only=True)
class Options:
    """The choices that `build`, `relink` and `extract` share."""

    aliases: File | None = None
    """A CSV of the user's own names. A store keeps it, in place of any earlier one."""
    index: str | None = field(default=None, repr=False)
    """An Elasticsearch address, to use in place of the embedded alias index."""
    model: File | None = None
    """A folder that `detente train` wrote, to use in place of the bundled adapter."""
    workers: int | None = None
    settings: Settings = field(default_factory=Settings.from_environment)
    monitor: Monitor = field(default_factory=Monitor)

    def adapter(self) -> Adapter:
        return Adapter.from_disk(Path(self.model or BUNDLED))

    def setup(self, kb: KnowledgeBase, store: Path | None = None) -> Setup:
        if self.aliases:
            aliases = read_aliases(Path(self.aliases), kb)
        else:
            aliases = knowledge.stored_aliases(store, kb) if store else ()
        return Setup(
            kb=kb,
            adapter=self.adapter(),
            settings=self.settings,
            aliases=aliases,
            index=self.index,
            store=store,
        )


def build(
    news: Files,
    *,
    kb: Files = (),
    store: File = DEFAULT_STORE,
    lang: str | None = None,
    date_order: DateOrder | None = None,
    options: Options | None = None,
) -> Summary:
    """Add news to a store, which is created if need be. What it holds already is not redone."""
    options, store = options or Options(), Path(store)
    rows, given = _open(news, kb, lang, date_order, options)
    with GraphWriter(store, create=True) as graph, Ledger(store / LEDGER_FILE) as ledger:
        setup = options.setup(knowledge.combined(knowledge.stored_knowledge(store), given), store)
        setup.index_aliases()
        passes = Passes(ledger, options.monitor, options.workers)
        passes.read(rows)
        return _bring_up_to_date(graph, passes, setup)


def relink(store: File = DEFAULT_STORE, *, options: Options | None = None) -> Summary:
    """Link all stored news afresh, giving the graph that one new build would."""
    options, store = options or Options(), Path(store)
    with GraphWriter(store) as graph, Ledger(store / LEDGER_FILE) as ledger:
        setup = options.setup(knowledge.combined(knowledge.stored_knowledge(store), None), store)
        setup.index_aliases()
        ledger.restart()
        return _bring_up_to_date(graph, Passes(ledger, options.monitor, options.workers), setup)


def extract(
    news: Files,
    *,
    kb: Files = (),
    lang: str | None = None,
    date_order: DateOrder | None = None,
    everything: bool = False,
    options: Options | None = None,
) -> Iterator[Extraction]:
    """What `build` would put in an empty store or, with `everything`, each article's mentions."""
    options = options or Options()
    rows, given = _open(news, kb, lang, date_order, options)
    setup = options.setup(knowledge.combined(None, given))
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
    news: Files, kb: Files, lang: str | None, date_order: DateOrder | None, options: Options
) -> tuple[Iterator[Row | BadRow], KnowledgeBase | None]:
    """Fail on a missing or unreadable file before any store is touched."""
    rows = read_news(_paths(news), lang=lang, date_order=date_order, settings=options.settings)
    return started(rows), KnowledgeBase.from_files(_paths(kb)) if kb else None


def _paths(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | PathLike) else [Path(file) for file in files]


def _bring_up_to_date(graph: GraphWriter, passes: Passes, setup: Setup) -> Summary:
    """Finish all that the ledger shows as unfinished, whichever run began it."""
    passes.monitor.advance("Storing the knowledge base", 0)
    knowledge.keep_knowledge(graph, setup.kb)
    knowledge.keep_aliases(graph.directory, setup.aliases)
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
    passes.monitor.finish(passes.summary)
    return passes.summary
