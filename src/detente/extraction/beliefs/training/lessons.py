"""The labelled sets as parsed documents, whose events are labelled yes or no."""

from collections.abc import Sequence
from typing import NamedTuple

from detente.extraction.beliefs.commitment import SURE
from detente.extraction.beliefs.communities import Occurrence
from detente.extraction.beliefs.names import Candidate, Names
from detente.extraction.beliefs.paragraphs import Paragraph, parse_paragraphs
from detente.extraction.beliefs.training.corpora import AttributedArticle, RatedSentence
from detente.news.documents import Document
from detente.records import Article
from detente.settings import Settings
from detente.text import digest

# UDS keeps its sentences in the order of their documents, but not where each document ends.
_SENTENCES_PER_DOCUMENT = 20


class Labelled(NamedTuple):
    occurrences: list[Occurrence]
    labels: list[bool]


def parse_texts(
    texts: Sequence[str], outlets: Sequence[str] = (), *, settings: Settings
) -> list[list[Paragraph]]:
    """English texts as they are, so that offsets into them hold."""
    articles = [
        Article(id=digest(text), story="", title=text, lang="en", outlet=outlet)
        for text, outlet in zip(texts, outlets or map(digest, texts), strict=True)
    ]
    return parse_paragraphs(list(map(Document.from_article, articles)), settings=settings)


def parse_articles(
    articles: Sequence[AttributedArticle], *, settings: Settings
) -> list[list[Paragraph]]:
    return parse_texts([a.text for a in articles], [a.outlet for a in articles], settings=settings)


def reported_events(
    articles: Sequence[AttributedArticle], parsed: Sequence[list[Paragraph]]
) -> Labelled:
    """Every predicate, and whether it lies in the content of an attribution."""
    found = Labelled([], [])
    for article, paragraphs in zip(articles, parsed, strict=True):
        contents = [piece for each in article.attributions for piece in each.content]
        for paragraph in paragraphs:
            for candidate in Names(paragraph).candidates():
                offset = paragraph.span.start + candidate.span.start
                found.occurrences.append((paragraph, candidate))
                found.labels.append(any(piece.holds(offset) for piece in contents))
    return found


def rated_events(
    sentences: Sequence[RatedSentence], *, settings: Settings
) -> tuple[Labelled, list[float]]:
    """Every rated word and whether it surely happened, and then the ratings themselves."""
    size = _SENTENCES_PER_DOCUMENT
    groups = [sentences[start : start + size] for start in range(0, len(sentences), size)]
    texts = ["\n".join(sentence.text for sentence in group) for group in groups]
    occurrences, ratings = [], []
    for group, paragraphs in zip(groups, parse_texts(texts, settings=settings), strict=True):
        offset = 0
        for sentence in group:
            for span, rating in sentence.ratings.items():
                paragraph = next(p for p in paragraphs if p.span.holds(offset + span.start))
                own = span.moved(offset - paragraph.span.start)
                occurrences.append(
                    (paragraph, Candidate("event", paragraph.tokens_in(own)[0], own))
                )
                ratings.append(rating)
            offset += len(sentence.text) + 1
    return Labelled(occurrences, [rating >= SURE for rating in ratings]), ratings
