"""The events of one language as the arrays that the topic model reads."""

import datetime
import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detente.analysis.events.smoothing import Chains
from detente.analysis.observations import Dyad, Observation
from detente.analysis.syntax.languages import Found, by_language
from detente.analysis.syntax.parsing import Parsed
from detente.analysis.syntax.paths import VerbPath

LEAST_EVENTS = 300

_LEAST_PATH_COUNT = 3


class Context(NamedTuple):
    dyad: Dyad
    """The source, who acts in the sentence whoever holds the stance, and the receiver."""
    month: datetime.date | None


@dataclass(frozen=True, slots=True, kw_only=True)
class EventTable:
    contexts: list[Context]
    """By dyad, then in order of time."""
    paths: list[VerbPath]
    passages: list[str]
    """For each event, as are the indices that follow."""
    sentiments: list[float]
    context_of: NDArray[np.int64]
    path_of: NDArray[np.int64]

    def chains(self) -> Chains:
        """A dyad's undated events stand outside its chain."""
        depths, gaps = np.zeros((2, len(self.contexts)), dtype=np.int64)
        for place, ((before, then), (dyad, now)) in enumerate(itertools.pairwise(self.contexts), 1):
            if before == dyad and then and now:
                depths[place] = depths[place - 1] + 1
                gaps[place] = 12 * (now.year - then.year) + now.month - then.month
        return Chains(depths, gaps)


def select_events(
    observations: Sequence[Observation], parsed: Sequence[Parsed]
) -> dict[str, Found]:
    """By language, the observations whose path, or else its outline, is common."""
    found = list(zip(observations, parsed, strict=True))
    is_common = _common_paths(found)
    found = [
        (each, said if is_common(each, said) else replace(said, path=said.path.outline))
        for each, said in found
        if said.path
    ]
    is_common = _common_paths(found)
    return by_language(
        (pair for pair in found if is_common(*pair)),
        least=LEAST_EVENTS,
        model="Event classes",
        what="a common path from one actor to the other",
    )


def _common_paths(found: Found) -> Callable[[Observation, Parsed], bool]:
    # A passage counts once, though it may give one path to two leaders and to their countries.
    uses = {(each.passage, each.lang, said.path) for each, said in found}
    counts = Counter((lang, path) for _, lang, path in uses)
    return lambda each, said: counts[each.lang, said.path] >= _LEAST_PATH_COUNT


def tabulate(found: Found) -> EventTable:
    events = [(each.passage, _context(each, said), said.path) for each, said in found if said.path]
    contexts = sorted({context for _, context, _ in events}, key=_in_time_order)
    paths = sorted({path for _, _, path in events})
    places = {item: place for items in (contexts, paths) for place, item in enumerate(items)}
    return EventTable(
        contexts=contexts,
        paths=paths,
        passages=[passage for passage, _, _ in events],
        sentiments=[each.sentiment for each, said in found if said.path],
        context_of=np.array([places[context] for _, context, _ in events]),
        path_of=np.array([places[path] for _, _, path in events]),
    )


def _context(observation: Observation, parsed: Parsed) -> Context:
    source, target = observation.source, observation.target
    return Context((target, source) if parsed.is_reversed else (source, target), observation.month)


def _in_time_order(context: Context) -> tuple[Dyad, datetime.date]:
    return context.dyad, context.month or datetime.date.min
