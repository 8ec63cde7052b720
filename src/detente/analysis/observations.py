"""What every corpus model reads, and how a model says that it has too little to go on."""

import datetime
from dataclasses import dataclass

from detente.errors import DetenteError
from detente.records import Polarity

Dyad = tuple[str, str]
"""Two QIDs."""
Period = tuple[Dyad, datetime.date]
"""Two actors in a month, which is given by its first day."""


class TooLittleDataError(DetenteError):
    """A model cannot be fitted; the message says what it needs and what there was."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation:
    """One pair of actors in one passage. A passage gives each pair at most one."""

    passage: str
    """The passage's identifier."""
    text: str
    lang: str
    source: str
    """The actor who holds the stance or, where none was stored, the one named first."""
    target: str
    source_span: tuple[int, int]
    """Offsets into `text` of the name that counts for `source`, which may be its leader's."""
    target_span: tuple[int, int]
    sentiment: float
    polarity: Polarity | None = None
    """That of the stored stance, if there is one."""
    date: datetime.date | None = None
    date_is_capture: bool = False
    outlet: str | None = None
    outlet_country: str | None = None
    article: str | None = None
    """Its article's identifier."""

    @property
    def pair(self) -> Dyad:
        """The two actors, whichever is the source."""
        return min(self.source, self.target), max(self.source, self.target)

    @property
    def story(self) -> str:
        """What the sentences of one article share. A passage without an article stands alone."""
        return self.article or self.passage

    @property
    def month(self) -> datetime.date | None:
        return self.date and self.date.replace(day=1)
