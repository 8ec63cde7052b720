"""What all the models found in one corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from detente.analysis.camps import Camp
from detente.analysis.events.results import EventClasses
from detente.analysis.larn.results import Relations
from detente.analysis.observations import Period
from detente.analysis.outlets import Coverage
from detente.analysis.positions.results import Positions
from detente.analysis.triangles import Triangles


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings:
    """Each is None where its model had too little data."""

    relations: Relations | None = None
    events: EventClasses | None = None
    positions: Positions | None = None
    changes: Mapping[Period, float] | None = None
    evidence: Mapping[Period, Sequence[str]] | None = None
    """The passages that best tell each month in `changes`."""
    coverage: Sequence[Coverage] | None = None
    camps: Sequence[Camp] | None = None
    triangles: Triangles | None = None
