"""An article as sentences, each with its matches in the knowledge base."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from detente.extraction.mentions.casing import is_styled, recase
from detente.extraction.mentions.gazetteer import Gazetteer, Hit, Sort
from detente.extraction.mentions.lexicon import ABBREVIATIONS
from detente.extraction.mentions.stand_ins import may_be_actor
from detente.news.voices import is_inside_quote
from detente.records import Article, Field

_BOUNDARY = re.compile(r"""(\w*)([.!?…]+["”’»)]*)(\s*)(?=["“‘«(]?[^\W\d_])|\n+""")
_INITIALS = 3
_OPENERS = re.compile(r"(?:The|He|She|It|They|But|In|This|That|A|An)\s")


class Sentence(NamedTuple):
    field: Field
    start: int
    text: str
    plain: str
    """The text in sentence case, which is what the models read. Offsets hold for both."""
    hits: list[Hit]
    may_hold_pair: bool = False
    is_too_long: bool = False
    opens_in_quote: bool = False
    """An earlier sentence of its paragraph opened a quotation that still goes on."""


def scan_article(article: Article, gazetteer: Gazetteer, *, longest: int) -> list[Sentence]:
    """The title and each sentence of the body, unscanned if over `longest` characters."""
    sentences = []
    fields: tuple[tuple[Field, str], ...] = (("title", article.title), ("text", article.text))
    for field, content in fields if article.text else fields[:1]:
        is_quoted = False
        for start, end in split_sentences(content, is_title=field == "title"):
            text, is_quoted = content[start:end], is_quoted and content[start - 1] != "\n"
            if len(text) > longest:
                sentences.append(Sentence(field, start, "", "", [], is_too_long=True))
            else:
                found = _scan(text, gazetteer, article.lang)
                sentences.append(Sentence(field, start, text, *found, False, is_quoted))
            is_quoted = end < len(content) and is_inside_quote(text, is_quoted)
    return sentences


def split_sentences(text: str, *, is_title: bool = False) -> Iterator[tuple[int, int]]:
    """Offsets of each sentence. A headline stays whole, as "A. 'B lies'" is one statement."""
    start = 0
    if not is_title or len(text) > 200:
        for boundary in filter(_ends_sentence, _BOUNDARY.finditer(text)):
            end = boundary.end(2) if boundary[2] else boundary.start()
            if end > start:
                yield start, end
            start = boundary.end()
    if start < len(text):
        yield start, len(text)


def _ends_sentence(boundary: re.Match[str]) -> bool:
    word, stop, gap = boundary.groups()
    if stop is None:
        return True
    following = boundary.string[boundary.end() : boundary.end() + 6].lstrip('"“‘«(')
    if not following[0].isupper():
        return False
    if stop == "." and len(word) == 1 and word.isalpha():
        return bool(gap and _OPENERS.match(following))
    if stop == "." and word.lower() in ABBREVIATIONS:
        return False
    # Scraped paragraphs often meet with no space between them.
    return bool(gap) or not word.isupper()


def _scan(text: str, gazetteer: Gazetteer, lang: str) -> tuple[str, list[Hit], bool]:
    hits, plain = gazetteer.scan(text), text
    if hits and is_styled(text, lang):
        plain = recase(text, lang)
        for begin, end, sort in hits:
            # Whole names keep their capitals, even those made of ordinary words.
            if sort >= Sort.PERSON and (end - begin <= _INITIALS or not plain[begin:end].istitle()):
                plain = plain[:begin] + text[begin:end] + plain[end:]
        hits = gazetteer.scan(plain)
    return plain, hits, len(hits) > 1 and _has_two(hits, plain, lang)


def _has_two(hits: list[Hit], text: str, lang: str) -> bool:
    """Whether two matches may be actors, and are not just words of one name."""
    actors = (hit for hit in hits if may_be_actor(hit, text, lang))
    return any(
        text[left.end : right.start] != " " or Sort.PART not in (left.sort, right.sort)
        for left, right in itertools.pairwise(actors)
    )
