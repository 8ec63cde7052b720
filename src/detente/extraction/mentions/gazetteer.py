"""Every name and part of a name in the knowledge base, found in one Aho-Corasick pass."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from detente.extraction.mentions.lexicon import FUNCTION_WORDS, STATE_WORDS, TITLES
from detente.kb.base import KnowledgeBase
from detente.kb.capitals import capital_names
from detente.kb.entity import Entity, Kind
from detente.kb.surnames import lone_names, own_words
from detente.text import fold, name_key

_LONGEST_PART = 3
_LONGEST_ACRONYM = 3
_NEVER_NAMES = FUNCTION_WORDS | STATE_WORDS | TITLES


class Sort(IntEnum):
    """What a string may be. One that is several of these counts as the last."""

    PART = 0
    """Some words of a person's name, such as a surname."""
    CAPITAL = 1
    DEMONYM = 2
    PERSON = 3
    BODY = 4
    """A country, party or organisation."""


class Hit(NamedTuple):
    start: int
    end: int
    sort: Sort


class Gazetteer:
    def __init__(self, kb: KnowledgeBase, lang: str, extra_names: Iterable[str] = ()) -> None:
        sorts: dict[str, Sort] = {}
        acronyms, words = set[str](), set[str]()
        for name, sort in {*_entries(kb, lang), *((name, Sort.PERSON) for name in extra_names)}:
            folded = fold(name).strip()
            for key in {folded, " ".join(folded.split())}:
                sorts[key] = max(sort, sorts.get(key, sort))
                if sort is not Sort.PART:
                    (acronyms if name.isupper() else words).add(key)
        self._sorts = list(sorts.values())
        self._needs_capitals = [key in acronyms and key not in words for key in sorts]
        # The spaces make each pattern match whole words only.
        self._automaton = AhoCorasick([f" {key} " for key in sorts])

    def scan(self, text: str) -> list[Hit]:
        """The longest matches that are capitalised as names are, left to right."""
        matches = self._automaton.find_matches_as_indexes(f" {fold(text)} ", overlapping=True)
        hits: list[Hit] = []
        for pattern, start, padded_end in sorted(matches, key=lambda m: (m[1], -m[2])):
            end, sort = padded_end - 2, self._sorts[pattern]
            if hits and start < hits[-1].end:
                continue
            written = text[start:end]
            if self._is_written_as_name(written, pattern) and text[end : end + 1] != "$":
                # "U.S." keeps its last full stop.
                end += written[-2:-1] == "." and text[end : end + 1] == "."
                hits.append(Hit(start, end, sort))
        return hits

    def _is_written_as_name(self, written: str, pattern: int) -> bool:
        if self._needs_capitals[pattern]:
            return written.isupper()
        if written.isupper() and len(written) <= _LONGEST_ACRONYM:
            return False
        if self._sorts[pattern] is Sort.DEMONYM:
            return True  # Portuguese writes them in lower case.
        first, *rest = written.split()
        is_body = self._sorts[pattern] is Sort.BODY
        return not first.islower() and (is_body or not rest or not rest[-1].islower())


def _entries(kb: KnowledgeBase, lang: str) -> Iterator[tuple[str, Sort]]:
    for actor in kb.actors():
        yield from ((demonym, Sort.DEMONYM) for demonym in actor.demonyms if name_key(demonym))
        yield from ((name, Sort.CAPITAL) for name in capital_names(actor, kb))
        if actor.kind is not Kind.PERSON:
            yield from ((name, Sort.BODY) for name in _names_in(actor, lang))
            continue
        lone = [*lone_names(actor, kb, lang), *(name for name in actor.names if " " not in name)]
        yield from ((word, Sort.PART) for word in lone if _is_name_word(word))
        for name in actor.names:
            if " " in name:
                yield name, Sort.PERSON
                yield from ((part, Sort.PART) for part in _parts(own_words(name)))


def _names_in(body: Entity, lang: str) -> Iterator[str]:
    """Its names, less single words of another language: in English, "Irã" would match "Ira"."""
    own, foreign = set[str](), set[str]()
    for tag in {*body.labels, *body.aliases}:
        names = own if tag.startswith((lang, "mul")) else foreign
        names.update((body.label(tag), *body.aliases.get(tag, ())))
    for name in body.names:
        is_native = not own or name in own or name not in foreign
        if (is_native or " " in name or name.isupper()) and not name.startswith("the "):
            yield name


def _parts(words: list[str]) -> Iterator[str]:
    """Each run of two or three words, such as "Rebelo de Sousa"."""
    for first, last in itertools.combinations(range(len(words)), 2):
        if last - first < _LONGEST_PART and all(map(_is_name_word, (words[first], words[last]))):
            yield " ".join(words[first : last + 1])


@functools.lru_cache(maxsize=65_536)
def _is_name_word(word: str) -> bool:
    key = name_key(word)
    return len(key) > 1 and key not in _NEVER_NAMES and word != word.lower() and "." not in word
