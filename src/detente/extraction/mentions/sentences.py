"""An article as sentences, each with its matches in the knowledge base."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from detente.extraction.mentions.casing import is_styled, recase
from detente.extraction.mentions.gazetteer import Gazetteer, Hit, Sort
from detente.records import Article, Field

_BOUNDARY = re.compile(r"""(\w*)([.!?…]+["”’»)]*)(\s*)(?=["“‘«(]?[^\W\d_])|\n+""")
_ABBREVIATIONS = frozenset(
    "mr mrs ms dr dra sr sra jr st sen sens rep reps gov gen lt col sgt adm prof eng vs no inc "
    "corp co jan feb aug sept oct nov dec".split()
)
_OPENERS = re.compile(r"(?:The|He|She|It|They|But|In|This|That|A|An)\s")


@dataclass(frozen=True, slots=True)
class Sentence:
    field: Field
    start: int
    text: str
    plain: str
    """The text in sentence case, which is what the models read. Offsets hold for both."""
    hits: list[Hit]
    is_too_long: bool = False

    @property
    def may_hold_pair(self) -> bool:
        """Whether there are two matches that are not just words of one name."""
        return any(
            right.start - left.end > 1
            or self.text[left.end] != " "
            or Sort.PART not in (left.sort, right.sort)
            for left, right in itertools.pairwise(self.hits)
        )


def scan_article(article: Article, gazetteer: Gazetteer, *, longest: int) -> list[Sentence]:
    """The title and each sentence of the body, unscanned if over `longest` characters."""
    scan = functools.partial(_scan, gazetteer=gazetteer, lang=article.lang)
    fields: tuple[tuple[Field, str], ...] = (("title", article.title), ("text", article.text))
    return [
        scan(field, start, content[start:end])
        if end - start <= longest
        else Sentence(field, start, "", "", [], is_too_long=True)
        for field, content in fields
        for start, end in split_sentences(content, is_title=field == "title")
    ]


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
    if stop == "." and word.lower() in _ABBREVIATIONS:
        return False
    # Scraped paragraphs often meet with no space between them.
    return bool(gap) or not word.isupper()


def _scan(field: Field, start: int, text: str, *, gazetteer: Gazetteer, lang: str) -> Sentence:
    hits = gazetteer.scan(text)
    if not hits or not is_styled(text, lang):
        return Sentence(field, start, text, text, hits)
    plain = recase(text, lang)
    for begin, end, sort in hits:
        # Whole names keep their capitals, even those made of ordinary words.
        if sort >= Sort.PERSON and plain[begin:end].split()[-1].islower():
            plain = plain[:begin] + text[begin:end] + plain[end:]
    return Sentence(field, start, text, plain, gazetteer.scan(plain))
