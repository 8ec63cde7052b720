"""The frozen records that pass from one stage to the next."""

import datetime
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from detente.text import digest

LANGUAGES = ("en", "pt")
MOST_SENTIMENT = 5.0
"""The scale runs from minus this, surely hostile, to this, surely friendly."""

HEADLINE_DIGITS = 16
"""So much of the start of a story's hash comes from its title alone."""

Field = Literal["title", "text"]


class Polarity(StrEnum):
    SUPPORT = "support"
    OPPOSITION = "opposition"


class Voice(StrEnum):
    """On whose word a stance stands."""

    ASSERTED = "asserted"
    """The article's own."""
    OWN_WORDS = "own words"
    """The article reports it, on the word of the actor who holds it."""
    HEARSAY = "hearsay"
    """The article reports it on someone else's word, so by default it is not counted."""


class Article(NamedTuple):
    """One row of news, cleaned. A tuple, since millions are made."""

    id: str
    """A hash of `story` and `date`. Not the URL: many rows share one, or have none."""
    story: str
    """A hash of the normalised title and text, which all captures of one story share."""
    title: str
    lang: str
    """An ISO 639-1 code, which may be outside `LANGUAGES`."""
    text: str = ""
    date: datetime.date | None = None
    date_is_capture: bool = False
    """The date is when an archive saw the page, so it only says "no later than"."""
    url: str | None = None
    """The address as given, which for an archived page is the one that still works."""
    original_url: str | None = None
    """The publisher's address, where `url` is a web archive's."""
    outlet: str | None = None
    country: str | None = None
    """The outlet's country."""
    revision: int = 0
    """Higher for an agency's later version, as its tag shows; 0 with no tag."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A name in an article."""

    text: str
    field: Field
    start: int
    """An offset into the field, not into the sentence; so is `end`."""
    end: int
    id: str | None = None
    """The QID, or None where the linker abstained."""
    confidence: float = 0.0
    """The linker's share of belief in `id`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """The model's scores for two linked mentions in one sentence, in text order."""

    first: Mention
    second: Mention
    support: float
    """The probability of support in either direction; what both leave over is neutral."""
    opposition: float
    sentiment: float
    """From -5, surely hostile, to 5, surely friendly."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Stance:
    """One actor supports or opposes another, surely enough to be stored."""

    source: Mention
    target: Mention
    polarity: Polarity
    confidence: float
    """The calibrated probability that both polarity and direction are right."""
    sentiment: float
    topic: str | None = None
    """What it is about, in words of its sentence."""
    correction: str | None = None
    """The id of the `Correction` that it comes from, if it is not the model's."""
    voice: Voice = Voice.ASSERTED
    reporter: str | None = None
    """Whose word it is on, as written. None for the article's, and for a rumour."""
    reported_by: str | None = None
    """The reporter's QID, if it is a linked name."""

    def reversed(self) -> Self:
        return replace(self, source=self.target, target=self.source)


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A sentence that names two actors or more. Corpus models need the neutral ones too."""

    text: str
    field: Field
    start: int
    """Where the sentence starts in its field."""
    mentions: tuple[Mention, ...]
    """The linked ones only."""
    pairs: tuple[Pair, ...] = ()
    stances: tuple[Stance, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Extraction:
    """All that was found in one article."""

    article: Article
    mentions: tuple[Mention, ...] = ()
    """Linked or not, inside a passage or not."""
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """A person's word on two names in one sentence. It holds all that is needed to restore it."""

    article: str
    story: str | None
    """With it, the correction passes to an earlier capture that displaces the article."""
    date: datetime.date | None
    """The article's."""
    lang: str
    sentence: str
    start: int
    """Where the sentence starts in the mentions' field."""
    source: Mention
    target: Mention
    polarity: Polarity | None
    """None says that the sentence gives no stance between the two."""
    is_mutual: bool = False
    topic: str | None = None
    verdict: str
    """What the author said of the stance that they were shown."""
    author: str
    time: datetime.datetime

    @property
    def id(self) -> str:
        return digest(*self.place, self.author, self.time.timestamp())

    @property
    def place(self) -> tuple[str, Field, int, int]:
        """Which two names it is about, whichever is the source."""
        first, second = sorted((self.source.start, self.target.start))
        return self.article, self.source.field, first, second


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    """What produced a stance. It holds no time, so equal builds give equal graphs."""

    id: str
    """A hash of the other fields."""
    model: str
    """The base model's name and the adapter's hash."""
    knowledge_base: str
    """The knowledge base's hash."""
    settings: str
    """JSON of everything else that changes results."""


@dataclass(frozen=True, slots=True)
class Person:
    """Someone on a list or in the news, who need not be in the knowledge base."""

    name: str
    id: str | None = None
    """The QID, if they have been linked."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PersonSentence:
    """One sentence, as evidence about one of the people whom it names."""

    person: Person
    text: str
    names: tuple[tuple[int, int], ...]
    """The offsets in `text` of everyone's name, in order."""
    own: tuple[int, ...]
    """Which of `names` are this person's."""
    article: Article
    """Without its text, which would fill the memory."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FactCandidate:
    """Someone who may belong on a list. It is a lead to check, and never a fact."""

    person: Person
    score: float
    """From 0 to 1, the noisy-or of their sentences' scores. It ranks, and is not calibrated."""
    sentences: int
    """How many there are, with near-duplicates counted once."""
    best: tuple[tuple[float, PersonSentence], ...]
    """The sentences with the highest scores, each after its score, best first."""
