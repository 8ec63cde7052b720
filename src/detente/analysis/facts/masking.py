"""A sentence as the classifiers see it: parsed, and with no one's name in it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from detente.analysis.syntax.parser import ParseCache, Parser
from detente.analysis.syntax.parsing import read_wordings
from detente.analysis.syntax.tree import Word
from detente.analysis.syntax.wording import reword
from detente.records import LANGUAGES, PersonSentence
from detente.settings import Settings

TARGET, SOMEONE_ELSE = "TARGET", "PERSON"

_LONGEST_PATH = 3


class Step(NamedTuple):
    """Along one edge of the parse, to a word."""

    edge: str
    """The relation, marked with its direction: "↑nsubj"."""
    lemma: str
    pos: str


class Masked(NamedTuple):
    lang: str
    words: tuple[str, ...]
    """In lower case, but for `TARGET` and `SOMEONE_ELSE`."""
    paths: tuple[tuple[Step, ...], ...]
    """Every short path that starts at the target."""


def mask(sentences: Sequence[PersonSentence], *, settings: Settings) -> list[Masked]:
    """A sentence that names several people is parsed once."""
    masked: dict[int, Masked] = {}
    for lang in LANGUAGES:
        own = {i: each for i, each in enumerate(sentences) if each.article.lang == lang}
        wordings = [reword(each.text, each.names, lang) for each in own.values()]
        with closing(Parser(lang, ParseCache(None), settings=settings)) as parser:
            for (i, each), read in zip(own.items(), read_wordings(wordings, parser), strict=True):
                tree = parser.tree(read.text)
                names = read.find_names(tree)
                masks = dict.fromkeys(names, SOMEONE_ELSE) | {names[n]: TARGET for n in each.own}
                words = tuple(masks.get(word) or word.text.lower() for word in tree)
                paths = (path for n in each.own for path in _paths(names[n], None, (), masks))
                masked[i] = Masked(lang, words, tuple(paths))
    return [masked[i] for i in range(len(sentences))]


def _paths(
    word: Word, last: Word | None, path: tuple[Step, ...], masks: Mapping[Word, str]
) -> Iterator[tuple[Step, ...]]:
    upward = [(f"↑{word.dep}", word.head)] if word.head else []
    for edge, other in (*upward, *((f"↓{child.dep}", child) for child in word.children)):
        if other is not last and other.pos != "PUNCT":
            longer = (*path, Step(edge, masks.get(other) or other.lemma.lower(), other.pos))
            yield longer
            if len(longer) < _LONGEST_PATH:
                yield from _paths(other, word, longer, masks)
