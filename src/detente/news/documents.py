"""An article or a forum thread, as text in which every stretch has an author."""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from detente.private_states import Kind, Span, Voice
from detente.records import Article, Mention


class Post(NamedTuple):
    id: str
    author: Voice
    date: datetime.date | None


class Turn(NamedTuple):
    """A stretch of text in one voice."""

    span: Span
    voices: tuple[Voice, ...]
    """The author, and then whoever each `<quote>` around the text credits."""
    post: Post | None = None


class Annotation(NamedTuple):
    """A mention in Rich ERE."""

    id: str
    kind: Kind
    span: Span
    """Where its name or trigger is in the file."""
    realis: str = ""
    """One of "actual", "generic" and "other"; empty for an entity."""


@dataclass(frozen=True, kw_only=True)
class Document:
    article: Article
    """A thread has all its text in the body, and no title."""
    name: str
    title: str
    text: str
    turns: tuple[Turn, ...]
    starts: Sequence[int] = ()
    """Where each character of a thread's `text` starts in its file; `ends` likewise."""
    ends: Sequence[int] = ()
    annotations: tuple[Annotation, ...] | None = None
    """The targets, where they are given."""

    @classmethod
    def from_article(cls, article: Article) -> Self:
        text = f"{article.title}\n{article.text}"
        turn = Turn(Span(0, len(text)), (Voice(text=article.outlet or "author"),))
        return cls(article=article, name=article.id, title=article.title, text=text, turns=(turn,))

    def span_of(self, mention: Mention) -> Span:
        body = len(self.text) - len(self.article.text)
        return Span(mention.start, mention.end).moved(body if mention.field == "text" else 0)

    def in_file(self, span: Span) -> Span:
        """The offsets to publish, which for a thread count its markup, as Rich ERE's do."""
        return Span(self.starts[span.start], self.ends[span.end - 1]) if self.starts else span

    def in_text(self, span: Span) -> Span:
        """The reverse of `in_file`. It is empty for what is only in the markup."""
        return Span(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))
