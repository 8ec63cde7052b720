"""Questions to a store's linker: who would this name be, and which names keep failing?"""

import datetime
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from detente.graph.layout import check_format
from detente.kb.base import KnowledgeBase
from detente.linking.census import Census
from detente.linking.verdict import Verdict
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.pipeline import knowledge
from detente.pipeline.extractor import Extractor, Setup
from detente.pipeline.options import Options
from detente.records import Article

_ARTICLES_PER_CHUNK = 1_000


class MissingName(NamedTuple):
    name: str
    articles: int
    candidates: int
    """With none, the knowledge base lacks the name; with some, the linker could not choose."""
    example: str


def search_name(
    store: Path, name: str, *, date: datetime.date | None, lang: str | None, options: Options
) -> tuple[Verdict, KnowledgeBase]:
    """The linker's view of a name, in the store's main language unless `lang` is given."""
    with opened_news(store, options) as (ledger, setup):
        return setup.linker().judge(name, lang=lang or ledger.main_language(), date=date), setup.kb


def missing_names(store: Path, *, limit: int, sample: int, options: Options) -> list[MissingName]:
    """The names most often unlinked beside a known name, in at most `sample` stored articles."""
    counts: Counter[str] = Counter()
    examples: dict[str, Article] = {}
    with opened_news(store, options) as (ledger, setup):
        numbers = ledger.numbers()
        numbers = sorted(random.Random(0).sample(numbers, min(sample, len(numbers))))
        chunks = ledger.chunks(numbers, _ARTICLES_PER_CHUNK)
        done = 0
        with options.crew(setup) as crew:
            crew.hire(ledger.workload())
            for chunk, unlinked in crew.run(_unlinked, chunks, setup.census):
                for name, article in unlinked:
                    counts[name] += 1
                    examples.setdefault(name, article)
                done += len(chunk)
                options.monitor.advance("Looking for names", done, len(numbers))
    linker = setup.linker()
    return [
        MissingName(
            name,
            count,
            len(linker.judge(name, lang=examples[name].lang).candidates),
            examples[name].title,
        )
        for name, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit]
    ]


def _unlinked(extractor: Extractor, articles: list[Article]) -> list[tuple[str, Article]]:
    return [
        (name, article)
        for article, linked in zip(articles, extractor.link(articles), strict=True)
        for name in {m.text for _, mentions in linked for m in mentions if m.id is None}
    ]


@contextmanager
def opened_news(store: Path, options: Options) -> Iterator[tuple[Ledger, Setup]]:
    check_format(store)
    setup = options.setup(knowledge.current(store), store)
    with Ledger(store / LEDGER_FILE) as ledger:
        yield ledger, replace(setup, census=Census(ledger.sightings()))
