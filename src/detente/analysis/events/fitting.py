"""Event classes from end to end: one model for each language, and their results side by side."""

from collections.abc import Iterator, Sequence

import numpy as np

from detente.analysis.events.results import EventClass, EventClasses, EventMonth, TopPath
from detente.analysis.events.table import EventTable, select_events, tabulate
from detente.analysis.events.topics import Topics, fit_topics, guess_classes
from detente.analysis.observations import Observation
from detente.analysis.syntax.languages import main_languages
from detente.analysis.syntax.parsing import Parsed

CLASSES = 40

_TOP_PATHS = 10


def fit_event_classes(
    observations: Sequence[Observation],
    parsed: Sequence[Parsed],
    *,
    smooth: bool = True,
    classes: int = CLASSES,
    seed: int = 0,
) -> EventClasses:
    """`parsed` is what `parse` gave for these observations. `classes` is for each language."""
    groups = select_events(observations, parsed)
    languages = main_languages(groups.values())
    tables = {lang: tabulate(found) for lang, found in groups.items()}
    fits = {
        lang: fit_topics(table, guess_classes(table, lang, classes, seed=seed), smooth=smooth)
        for lang, table in tables.items()
    }
    total = sum(len(topics.shares) for topics in fits.values())
    found: list[EventClass] = []
    months, passages = {}, {}
    for lang, topics in fits.items():
        table, first = tables[lang], len(found)
        found += _describe(topics, table, lang)
        mixes = np.pad(topics.mixes, ((0, 0), (first, total - len(found)))).astype(np.float32)
        counts = np.bincount(table.context_of).tolist()
        for (dyad, month), mix, count in zip(table.contexts, mixes, counts, strict=True):
            if month and languages[min(dyad), max(dyad)] == lang:
                months[dyad, month] = EventMonth(mix=mix, count=count)
        for passage, at, odds in zip(table.passages, table.context_of, topics.events, strict=True):
            passages[passage, table.contexts[at].dyad] = first + int(odds.argmax())
    return EventClasses(classes=tuple(found), months=months, passages=passages)


def _describe(topics: Topics, table: EventTable, lang: str) -> Iterator[EventClass]:
    for column, share in zip(topics.paths.T, topics.shares, strict=True):
        best = np.argsort(-column, kind="stable")[:_TOP_PATHS]
        paths = tuple(TopPath(table.paths[place].text, float(column[place])) for place in best)
        yield EventClass(lang=lang, paths=paths, share=float(share))
