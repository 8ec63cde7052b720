"""Rewording a passage so that a parser trained on plain sentences can read a headline."""

import bisect
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from detente.analysis.syntax.tree import Word
from detente.analysis.syntax.verbs import from_present_tense
from detente.extraction.mentions.casing import is_styled, recase
from detente.news.words import WORD

Span = tuple[int, int]

_STAND_INS = {"en": ("Russia", "China", "France"), "pt": ("Pedro", "Paulo", "João")}
_FUTURE = {"en": "will", "pt": "vai"}
_MOST_WORDS_TO_VERB = 2
_LAST_ARTICLE = re.compile(r"\b[Tt]he $")


@dataclass(frozen=True, slots=True, kw_only=True)
class Wording:
    """A passage as the parser sees it."""

    lang: str
    names: tuple[str, ...]
    gaps: tuple[str, ...]
    """The text before, between and after the names."""

    @property
    def text(self) -> str:
        pieces = itertools.zip_longest(self.gaps, self.names, fillvalue="")
        return "".join(itertools.chain.from_iterable(pieces))

    def find_names(self, tree: Sequence[Word]) -> list[Word]:
        """Each name's word in a parse of `text`."""
        starts = [word.start for word in tree]
        lengths = (len(a) + len(b) for a, b in zip(("", *self.names), self.gaps, strict=True))
        offsets = list(itertools.accumulate(lengths))[:-1]
        return [tree[bisect.bisect_right(starts, offset) - 1] for offset in offsets]


def reword(text: str, spans: Sequence[Span], lang: str) -> Wording:
    """Put it in sentence case, with a plain name at each of the spans, which are in order."""
    plain = recase(text, lang) if is_styled(text, lang) else text
    edges = [0, *itertools.chain.from_iterable(spans), len(text)]
    gaps = [plain[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    # A name in lower case is a demonym, as in "o governo russo", which parsers read well.
    names = [
        text[start:end] if text[start:end].islower() else name
        for (start, end), name in zip(spans, itertools.cycle(_STAND_INS[lang]))
    ]
    gaps[:-1] = [_LAST_ARTICLE.sub("", gap) for gap in gaps[:-1]]
    return Wording(lang=lang, names=tuple(names), gaps=tuple(gaps))


def with_plain_verb(wording: Wording, tree: Sequence[Word]) -> Wording | None:
    """A second try where the parser took a headline's verb for a noun, as in "A attacks B".

    It cannot do so in "A will attack B". None if the parse is sound, or no word could be a verb.
    """
    if any(word.pos in ("VERB", "AUX") and word.head is None for word in tree):
        return None
    open_class = {word.text for word in tree if word.pos in ("NOUN", "PROPN", "ADJ", "VERB")}
    for place, gap in enumerate(wording.gaps[1:], 1):
        for found in itertools.islice(WORD.finditer(gap), _MOST_WORDS_TO_VERB):
            if found[0] in open_class and (verb := from_present_tense(found[0], wording.lang)):
                mended = f"{gap[: found.start()]}{_FUTURE[wording.lang]} {verb}{gap[found.end() :]}"
                gaps = (*wording.gaps[:place], mended, *wording.gaps[place + 1 :])
                return replace(wording, gaps=gaps)
    return None
