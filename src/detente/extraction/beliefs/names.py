"""Who the words of a paragraph name, and which of its words can be targets."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from detente.extraction.beliefs.clauses import children, clause_of, is_copular, is_predicate
from detente.extraction.beliefs.paragraphs import Paragraph, extent
from detente.news.documents import Annotation
from detente.private_states import Kind, Span, Target, Voice
from detente.records import Mention

if TYPE_CHECKING:
    from spacy.tokens import Token


class Candidate(NamedTuple):
    """A possible target."""

    kind: Kind
    head: "Token"
    span: Span
    annotation: Annotation | None = None


class Names:
    def __init__(
        self,
        paragraph: Paragraph,
        mentions: Sequence[Mention] = (),
        annotations: Sequence[Annotation] | None = None,
    ) -> None:
        """`mentions` and `annotations` are those that lie in the paragraph."""
        self.paragraph, document, shift = paragraph, paragraph.document, -paragraph.span.start
        self._mentions = {document.span_of(each).moved(shift): each for each in mentions}
        self._is_annotated = annotations is not None
        self._annotations = [(document.in_text(a.span).moved(shift), a) for a in annotations or ()]

    def candidates(self) -> Iterator[Candidate]:
        """Those of Rich ERE if it is given, or else every name and predicate."""
        if self._is_annotated:
            for span, annotation in self._annotations:
                if head := self.paragraph.head_of(span):
                    yield Candidate(annotation.kind, head, span, annotation)
            return
        for span in self._mentions:
            if head := self.paragraph.head_of(span):
                yield Candidate("entity", head, span)
        for token in filter(is_predicate, self.paragraph.parse):
            yield Candidate("relation" if is_copular(token) else "event", token, extent([token]))

    def voice(self, span: Span) -> Voice:
        for own in self._mentions:
            if own.overlap(span):  # The tagger may stop in the middle of a name.
                span = Span(min(span.start, own.start), max(span.end, own.end))
        head = self.paragraph.head_of(span)
        marked = [
            annotation.id
            for own, annotation in sorted(self._annotations, key=lambda each: -each[0].start)
            if head and annotation.kind == "entity" and own.holds(head.idx)
        ]
        return Voice(
            text=span.of(self.paragraph.text),
            span=self.paragraph.published(span),
            id=self._actor(head, span) if head else None,
            ere_id=marked[0] if marked else None,
        )

    def target(self, candidate: Candidate, within: frozenset[int] | None = None) -> Target:
        """Its clause is cut down to the tokens `within`, which are one speaker's words."""
        kind, head, span, annotation = candidate
        words, text = span, self.paragraph.text
        if kind != "entity" and is_predicate(head):
            words = extent(t for t in clause_of(head) if within is None or t.i in within)
        actors = (each.id for own, each in self._mentions.items() if own.overlap(words))
        return Target(
            kind=kind,
            text=words.of(text),
            trigger=span.of(text),
            span=self.paragraph.published(span),
            id=self._actor(head, span) if kind == "entity" else None,
            actors=tuple(sorted(set(filter(None, actors)))),
            ere_id=annotation.id if annotation else None,
        )

    def _actor(self, head: "Token", span: Span) -> str | None:
        """Only the head counts: "an aide to Costa" is not Costa, nor is "Costa and Rio"."""
        if any(span.holds(other.idx) for other in children(head, "conj")):
            return None
        words = (head, *children(head, "appos", "flat:name"))
        named = {
            mention.id
            for own, mention in self._mentions.items()
            for word in words
            if own.holds(word.idx) and span.holds(word.idx)
        }
        return named.pop() if len(named) == 1 else None
