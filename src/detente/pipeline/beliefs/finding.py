"""From news and threads to private states, with a store or without."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Unpack, get_args

from detente.errors import InputError
from detente.extraction.beliefs.model import BeliefModel
from detente.files import File, Files, as_paths
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.news.documents import Document
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.news.rows import Row
from detente.pipeline import knowledge
from detente.pipeline.beliefs.inputs import Choices, read_inputs
from detente.pipeline.extractor import Extractor, Setup
from detente.pipeline.options import Options
from detente.pipeline.passes import Passes
from detente.pipeline.workers import cores
from detente.private_states import Findings, Method, Value
from detente.records import Extraction, Run
from detente.settings import DEFAULT_STORE
from detente.text import digest

_DOCUMENTS_PER_BATCH = 100
_ROWS_PER_READ = 5_000


def find_beliefs(files: Files, **choices: Unpack[Choices]) -> Iterator[Findings]:
    """The private states of each article and thread. Rich ERE files go among the `files`."""
    work = _Work.begin(files, choices)
    setup = work.options.setup(work.kb or knowledge.starter_knowledge())
    with tempfile.TemporaryDirectory() as folder, Ledger(Path(folder, LEDGER_FILE)) as ledger:
        passes = work.enter(ledger)
        ledger.elect()
        yield from chain.from_iterable(work.batches(passes, setup))


def add_beliefs(
    files: Files, *, store: File = DEFAULT_STORE, **choices: Unpack[Choices]
) -> Counter[Value]:
    """Put them in a store, made if need be, in place of those documents' earlier ones."""
    work, store = _Work.begin(files, choices), Path(store)
    if not store.exists():
        # A wrong option must not leave an empty store behind.
        work.options.setup(work.kb or knowledge.starter_knowledge())
    with GraphWriter(store, create=True) as graph, Ledger(store / LEDGER_FILE) as ledger:
        setup = work.options.setup(knowledge.current(store, work.kb), store)
        run = work.run(setup)

        def withdraw(ids: list[str]) -> None:
            graph.remove(ids)
            graph.replace_states([Findings(each, each, []) for each in ids], run)

        passes = work.enter(ledger)
        knowledge.keep_knowledge(graph, setup.kb)
        knowledge.keep_aliases(store, setup.aliases)
        ledger.elect(withdraw)
        graph.publish()
        for batch in work.batches(passes, setup):
            graph.replace_states(batch, run)
            graph.publish()
    return work.values


@dataclass(kw_only=True)
class _Work:
    options: Options
    model: BeliefModel
    kb: KnowledgeBase | None
    rows: list[Row]
    threads: list[Document]
    values: Counter[Value] = field(default_factory=Counter)

    @classmethod
    def begin(cls, files: Files, choices: Choices) -> "_Work":
        """Read and check all that was given, before any store is touched."""
        options, method = choices.get("options") or Options(), choices.get("method", "adapter")
        if method not in get_args(Method):
            raise InputError(f"{method!r} is no method; name one of {', '.join(get_args(Method))}.")
        weights, kb = choices.get("weights"), choices.get("kb")
        rows, threads = read_inputs(files, choices, options)
        model = BeliefModel(
            method,
            folder=Path(weights) if weights else None,
            settings=options.settings,
            threads=options.workers or cores(),
        )
        return cls(
            options=options,
            model=model,
            kb=KnowledgeBase.from_files(as_paths(kb)) if kb else None,
            rows=rows,
            threads=threads,
        )

    def enter(self, ledger: Ledger) -> Passes:
        passes = Passes(ledger, self.options.monitor, self.options.workers)
        passes.read(self.rows)
        return passes

    def run(self, setup: Setup) -> Run:
        linking = setup.run()
        name = f"{self.model.name} {linking.model}"
        return replace(linking, id=digest(name, linking.id), model=name)

    def batches(self, passes: Passes, setup: Setup) -> Iterator[list[Findings]]:
        monitor = self.options.monitor
        setup.index_aliases()
        passes.count(setup)
        extractor = Extractor(passes.with_census(setup), threads=self.options.workers or cores())
        documents, done = chain(self.threads, self._articles(passes.ledger)), 0
        monitor.advance("Loading models (a first run downloads and compiles them)", 0)
        while batch := list(islice(documents, _DOCUMENTS_PER_BATCH)):
            found = self.model.find(batch, self._names_and_stances(batch, extractor))
            self.values.update(state.value for states in found for state in states)
            yield [Findings(d.article.id, d.name, own) for d, own in zip(batch, found, strict=True)]
            done += len(batch)
            monitor.advance("Finding beliefs", done, len(self.rows))
        counts = ", ".join(f"{value} {self.values[value]:,}" for value in Value)
        monitor.report(f"Documents read: {done:,}")
        monitor.report(f"Private states: {self.values.total():,} ({counts})")

    def _articles(self, ledger: Ledger) -> Iterator[Document]:
        """For each story that was given, the copy that stands for it in the ledger."""
        stories = {row.article.story for row in self.rows}
        for chunk in ledger.chunks(ledger.numbers(), _ROWS_PER_READ):
            yield from (Document.from_article(a) for a in chunk.articles() if a.story in stories)

    def _names_and_stances(self, batch: list[Document], extractor: Extractor) -> list[Extraction]:
        articles = [document.article for document in batch]
        if self.model.method == "adapter":
            return extractor.extract(articles, everywhere=True)
        return [
            Extraction(article=article, mentions=tuple(m for _, group in linked for m in group))
            for article, linked in zip(
                articles, extractor.link(articles, everywhere=True), strict=True
            )
        ]
