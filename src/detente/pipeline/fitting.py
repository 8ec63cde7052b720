"""Runs each corpus model in turn, and says what it found or why it found nothing."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from detente.analysis.camps import find_camps
from detente.analysis.change import unusual_months
from detente.analysis.corpus import Corpus
from detente.analysis.events.fitting import fit_event_classes
from detente.analysis.evidence import telling_passages
from detente.analysis.findings import Findings
from detente.analysis.larn.fitting import fit_larn
from detente.analysis.observations import TooLittleDataError
from detente.analysis.outlets import compare_outlets
from detente.analysis.positions.fitting import fit_positions
from detente.analysis.syntax.parsing import parse
from detente.analysis.triangles import find_triangles
from detente.pipeline.summary import Monitor
from detente.settings import Settings

Result = TypeVar("Result")


def fit_models(corpus: Corpus, *, parses: Path, settings: Settings, monitor: Monitor) -> Findings:
    def attempt(
        name: str, fit: Callable[[], Result], tell: Callable[[Result], str]
    ) -> Result | None:
        monitor.advance(f"Fitting {name.lower()}", 0)
        try:
            result = fit()
        except TooLittleDataError as error:
            monitor.report(f"{name}: too little data. {error}")
            return None
        monitor.report(f"{name}: {tell(result)}.")
        return result

    observations = corpus.observations
    parsed = cache(lambda: parse(observations, settings=settings, cache=parses))
    relations = attempt(
        "Relations",
        lambda: fit_larn(observations, parsed(), settings=settings),
        lambda found: f"{len(found.relations)} in {len(found.passages):,} observations",
    )
    changes = attempt(
        "Turning points",
        lambda: unusual_months(observations, relations),
        lambda found: f"{len(found):,} months of pairs scored",
    )
    return Findings(
        relations=relations,
        events=attempt(
            "Event classes",
            lambda: fit_event_classes(observations, parsed()),
            lambda found: f"{len(found.classes)} in {len(found.passages):,} events",
        ),
        positions=attempt(
            "Sentiment and positions",
            lambda: fit_positions(observations),
            lambda found: f"{len(found.places):,} actors, {len(found.pairs):,} months of pairs",
        ),
        changes=changes,
        evidence=telling_passages(observations, changes) if changes else None,
        coverage=attempt(
            "Outlets",
            lambda: compare_outlets(observations, relations),
            lambda found: f"compared on {len({each.pair for each in found}):,} pairs",
        ),
        camps=attempt(
            "Camps",
            lambda: find_camps(corpus.stances),
            lambda found: f"{len(found):,} found, from {found[0].year} to {found[-1].year}",
        ),
        triangles=attempt(
            "Triangles",
            lambda: find_triangles(corpus.stances),
            lambda found: f"{len(found.triangles):,} tested against chance",
        ),
    )
