"""A document as parsed paragraphs, which are the unit that beliefs are read from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from detente.extraction.mentions.casing import is_styled, recase
from detente.extraction.mentions.sentences import split_sentences
from detente.models.spacy_pipelines import load_parser
from detente.news.documents import Document, Turn
from detente.private_states import Span
from detente.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_LONGEST_PARAGRAPH = 2_000


@dataclass(frozen=True, eq=False)
class Paragraph:
    document: Document
    turn: Turn
    span: Span
    """Where it is in the document. Every other span in this package counts from its start."""
    parse: "Doc"
    """Of the text in sentence case, with the same offsets."""

    @property
    def text(self) -> str:
        return self.span.of(self.document.text)

    @property
    def lang(self) -> str:
        return self.document.article.lang

    def published(self, span: Span) -> Span:
        return self.document.in_file(span.moved(self.span.start))

    def tokens_in(self, *spans: Span) -> list["Token"]:
        found = (self.parse.char_span(*span, alignment_mode="expand") for span in spans)
        return [token for tokens in found for token in tokens or () if not token.is_space]

    def head_of(self, span: Span) -> "Token | None":
        """The word on which the others in the span depend."""
        words = (token for token in self.tokens_in(span) if not token.is_punct)
        return min(words, key=lambda word: len(list(word.ancestors)), default=None)


def extent(tokens: Iterable["Token"]) -> Span:
    """From the first of the tokens to the last."""
    first, *rest = sorted(tokens, key=lambda token: token.i)
    last = rest[-1] if rest else first
    return Span(first.idx, last.idx + len(last))


def parse_paragraphs(documents: Sequence[Document], *, settings: Settings) -> list[list[Paragraph]]:
    """Each document's, less any sentence that is over the limit on length."""
    parsed: list[list[Paragraph]] = [[] for _ in documents]
    for lang in sorted({document.article.lang for document in documents}):
        places = [
            (number, turn, span)
            for number, document in enumerate(documents)
            if document.article.lang == lang
            for turn in document.turns
            for span in _split(document.text, turn.span, settings.max_sentence_characters)
        ]
        texts = (span.of(documents[number].text) for number, _, span in places)
        plain = (recase(text, lang) if is_styled(text, lang) else text for text in texts)
        parses = load_parser(lang, settings=settings).pipe(plain, batch_size=128)
        for (number, turn, span), parse in zip(places, parses, strict=True):
            parsed[number].append(Paragraph(documents[number], turn, span, parse))
    return parsed


def _split(text: str, turn: Span, longest_sentence: int) -> Iterator[Span]:
    paragraph: Span | None = None
    for offsets in split_sentences(turn.of(text)):
        start, end = Span(*offsets).moved(turn.start)
        if paragraph and (
            "\n" in text[paragraph.end : start]
            or end - paragraph.start > _LONGEST_PARAGRAPH
            or end - start > longest_sentence
        ):
            yield paragraph
            paragraph = None
        if end - start <= longest_sentence:
            paragraph = Span(paragraph.start if paragraph else start, end)
    if paragraph:
        yield paragraph
