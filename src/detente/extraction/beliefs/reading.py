"""What any method must tell of a stretch of text: who is quoted in it, and what happened."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from detente.extraction.beliefs.paragraphs import Paragraph
from detente.private_states import Attribution, Span


class Reading(NamedTuple):
    attributions: list[Attribution]
    """The outermost only. Those nested in them are found by reading their content."""
    ratings: Mapping[int, float]
    """By token number, from -3, it surely did not happen, to 3, it surely did."""


class Reader(Protocol):
    def read(self, paragraph: Paragraph, pieces: tuple[Span, ...]) -> Reading:
        """Read these pieces of the paragraph as if they were all that was said."""
