"""Bringing a store's graph in line with its ledger, whichever command left work unfinished."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.pipeline import knowledge
from detente.pipeline.analysis import analyze_graph
from detente.pipeline.extractor import Setup
from detente.pipeline.options import Options
from detente.pipeline.passes import Passes
from detente.pipeline.summary import Summary
from detente.records import Extraction

REMOVED_CORRECTIONS = "removed-corrections.nt"

_ARTICLES_PER_BATCH = 2_000
"""Or passages, where articles have many."""


@dataclass(frozen=True)
class Update:
    graph: GraphWriter
    passes: Passes

    def finish(self, *, analysis: bool) -> Summary:
        graph, passes = self.graph, self.passes
        setup, monitor = passes.crew.setup, passes.monitor
        passes.elect()
        knowledge.keep_setup(graph, setup)
        passes.ledger.withdraw_displaced(graph.remove)
        with ThreadPoolExecutor(1) as thread:  # Meanwhile the workers have names to count.
            facts = thread.submit(graph.set_knowledge_base, setup.kb)
            passes.count()
            monitor.advance("Storing the knowledge base", 0)
            facts.result()
        graph.publish()
        self._extract()
        passes.crew.dismiss()
        # Only now, so that a copy that has taken an article's place inherits its corrections.
        passes.ledger.purge_forgotten(self._purge)
        if analysis:
            analyze_graph(graph, setup.kb, settings=setup.settings, monitor=monitor)
        return passes.summary

    def _extract(self) -> None:
        run = self.passes.crew.setup.run()
        batch: list[Extraction] = []
        for last, extractions, to_come in self.passes.extract():
            batch += extractions
            passages = sum(len(found.passages) for found in batch)
            # Batches shrink towards the end, when no worker is left to overlap with writing.
            if max(len(batch), passages) >= min(_ARTICLES_PER_BATCH, 2 * to_come):
                # The graph goes first: redoing a batch is harmless, and skipping one is not.
                self.graph.replace(batch, run)
                self.passes.ledger.record_done(last)
                self.graph.publish()
                batch.clear()

    def _purge(self, articles: list[str]) -> None:
        saved = self.graph.directory / REMOVED_CORRECTIONS
        if count := self.graph.purge(articles, corrections_to=saved):
            self.passes.monitor.report(
                f"Moved {count:,} corrections of the removed news to {saved}, "
                "from which `detente import` restores them."
            )
        self.graph.publish()


@contextmanager
def updating(
    store: Path, options: Options, *, kb: KnowledgeBase | None = None, create: bool = False
) -> Iterator[Update]:
    """Lock a store for a command that changes its news. `kb` is laid over the store's own."""
    if create and not store.exists():
        options.setup(kb or knowledge.starter_knowledge())  # A wrong option must leave no store.
    with GraphWriter(store, create=create) as graph, Ledger(store / LEDGER_FILE) as ledger:
        setup = options.setup(knowledge.current(store, kb), store)
        with options.crew(setup) as crew:
            yield Update(graph, Passes(ledger, options.monitor, crew))


@contextmanager
def without_store(setup: Setup, options: Options) -> Iterator[Passes]:
    """The same passes, over a ledger that is thrown away."""
    with (
        TemporaryDirectory() as folder,
        Ledger(Path(folder, LEDGER_FILE)) as ledger,
        options.crew(setup) as crew,
    ):
        yield Passes(ledger, options.monitor, crew)
