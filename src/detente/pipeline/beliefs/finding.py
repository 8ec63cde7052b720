"""From news and threads to private states, with a store or without."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Unpack, get_args

from detente.errors import InputError
from detente.extraction.beliefs.model import BeliefModel
from detente.files import File, Files, as_paths
from detente.kb.base import KnowledgeBase
from detente.linking.census import Census
from detente.news.documents import Document
from detente.news.ledger import Ledger
from detente.news.rows import Row
from detente.pipeline import knowledge
from detente.pipeline.beliefs.inputs import Choices, read_inputs
from detente.pipeline.extractor import Extractor, Setup
from detente.pipeline.options import Options
from detente.pipeline.passes import Passes
from detente.pipeline.updating import updating, without_store
from detente.pipeline.workers.local import cores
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
    with without_store(setup, work.options) as passes:
        passes.read(work.rows)
        passes.elect()
        passes.count()
        passes.crew.dismiss()
        yield from chain.from_iterable(work.batches(passes))


def add_beliefs(
    files: Files, *, store: File = DEFAULT_STORE, **choices: Unpack[Choices]
) -> Counter[Value]:
    """Put them in a store, made if need be, in place of those documents' earlier ones."""
    work, store = _Work.begin(files, choices), Path(store)
    with updating(store, work.options, kb=work.kb, create=True) as update:
        graph, passes = update.graph, update.passes
        passes.read(work.rows)
        update.finish(analysis=False)
        run = work.run(passes.crew.setup)
        copies = passes.ledger.copies([row.article.id for row in work.rows])
        displaced = {each.id for each in copies if each.id != each.standing_id}
        graph.replace_states([Findings(each, each, []) for each in displaced], run)
        for batch in work.batches(passes):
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

    def run(self, setup: Setup) -> Run:
        linking = setup.run()
        name = f"{self.model.name} {linking.model}"
        return replace(linking, id=digest(name, linking.id), model=name)

    def batches(self, passes: Passes) -> Iterator[list[Findings]]:
        monitor, census = self.options.monitor, Census(passes.ledger.sightings())
        threads = self.options.workers or cores()
        extractor = Extractor(passes.crew.setup, threads=threads).counting_on(census)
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
        copies = ledger.copies([row.article.id for row in self.rows])
        for chunk in ledger.chunks(sorted({each.standing for each in copies}), _ROWS_PER_READ):
            yield from map(Document.from_article, chunk.articles())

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
