"""What long work tells its caller: as it goes, and when it ends."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from detente.records import Extraction


class Monitor:
    """Hears how work is going. This one only logs; the command line draws progress."""

    def advance(self, step: str, done: int, total: int | None = None) -> None:
        """`done` of the `total` items in this step are finished."""

    def warn(self, message: str) -> None:
        logging.getLogger("detente").warning(message)

    def report(self, message: str) -> None:
        """A corpus model says what it found, or why it found nothing."""
        logging.getLogger("detente").info(message)

    def finish(self, summary: "Summary") -> None:
        """The work has ended well."""


@dataclass
class Summary:
    rows: int = 0
    """Rows read, bad ones included."""
    bad_rows: int = 0
    other_languages: Counter[str] = field(default_factory=Counter)
    """Rows in a language that Detente does not handle, by language."""
    duplicates: int = 0
    """Rows whose story another row stands for, in this input or in the store."""
    articles: int = 0
    """Articles that were processed now."""
    left_out: int = 0
    """Those of them that are too short, or that the leave-out list rules out."""
    long_sentences: int = 0
    """Sentences passed over for being longer than the limit."""
    pairs: int = 0
    stances: int = 0
    unlinked: Counter[str] = field(default_factory=Counter)
    """Names left unlinked in articles that seemed to name two actors."""

    def count(self, extractions: Iterable[Extraction]) -> None:
        for found in extractions:
            self.pairs += sum(len(passage.pairs) for passage in found.passages)
            self.stances += sum(len(passage.stances) for passage in found.passages)
            self.unlinked.update({mention.text for mention in found.mentions if not mention.id})
