"""The frozen records of who believes or feels what."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

Method = Literal["adapter", "rules", "bayes"]
Kind = Literal["event", "relation", "entity"]


class Value(StrEnum):
    COMMITTED = "CB"
    NON_COMMITTED = "NCB"
    REPORTED = "ROB"
    POSITIVE = "positive"
    NEGATIVE = "negative"

    @property
    def is_sentiment(self) -> bool:
        return self in (Value.POSITIVE, Value.NEGATIVE)


class Span(NamedTuple):
    """A stretch of text, in characters. The end is exclusive."""

    start: int
    end: int

    def overlap(self, other: "Span") -> int:
        """How many characters both hold."""
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Attribution(NamedTuple):
    """In "Aides say that she will run", the source, the cue and the content, in that order."""

    source: Span | None
    """None where nobody is named, as in "it is said"."""
    cue: Span
    content: tuple[Span, ...]
    """In several pieces where the source interrupts the words."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Voice:
    """An author, or someone who is quoted or reported."""

    text: str
    span: Span | None = None
    """None for one who is named nowhere, such as the author of an article."""
    id: str | None = None
    """The QID, where the words name an actor and the linker is sure."""
    ere_id: str | None = None


UNNAMED = Voice(text="unnamed")


@dataclass(frozen=True, slots=True, kw_only=True)
class Target:
    """What a private state is about."""

    kind: Kind
    text: str
    """An entity's name, or the clause that tells of an event or relation."""
    trigger: str
    """The word that names an event or relation, or an entity's name again."""
    span: Span
    """The trigger's."""
    id: str | None = None
    """An entity's QID."""
    actors: tuple[str, ...] = ()
    """The QIDs of all who are named in `text`."""
    ere_id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Provenance:
    """Where a private state is expressed."""

    document: str
    """The id of the article or thread."""
    title: str
    text: str
    """The sentences from the naming of the source to the target."""
    span: Span
    lang: str
    url: str | None = None
    date: datetime.date | None = None
    date_is_capture: bool = False
    post: str | None = None
    reply_to: str | None = None
    """The post that `post` most likely answers."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PrivateState:
    """A source's belief in, or feeling about, a target."""

    source: Voice
    via: tuple[Voice, ...]
    """On whose word, from the author inwards. Empty if the source is the author."""
    target: Target
    value: Value
    is_negated: bool = False
    """The belief is that what the trigger names does not happen."""
    provenance: Provenance


class Findings(NamedTuple):
    """All the private states of one document, which may have none."""

    document: str
    name: str
    """A thread's own id, or else `document`."""
    states: list[PrivateState]
