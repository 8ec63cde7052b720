"""Every name and part of a name in the knowledge base, found in one Aho-Corasick pass."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity, Kind
from detente.text import fold, name_key

_LONGEST_PART = 3


class Sort(IntEnum):
    """What a string may be. One that is several of these counts as the last."""

    PART = 0
    """Some words of a person's name, such as a surname."""
    DEMONYM = 1
    PERSON = 2
    BODY = 3
    """A country, party or organisation."""


class Hit(NamedTuple):
    start: int
    end: int
    sort: Sort


class Gazetteer:
    def __init__(self, kb: KnowledgeBase, lang: str, extra_names: Iterable[str] = ()) -> None:
        sorts: dict[str, Sort] = {}
        acronyms, words = set(), set()
        for name, sort in (*_entries(kb, lang), *((name, Sort.PERSON) for name in extra_names)):
            for key in {name_key(name), fold(name).strip()}:
                sorts[key] = max(sort, sorts.get(key, sort))
                if sort >= Sort.PERSON or sort is Sort.DEMONYM:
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
            if self._is_written_as_name(written, pattern):
                # "U.S." keeps its last full stop.
                end += written[-2:-1] == "." and text[end : end + 1] == "."
                hits.append(Hit(start, end, sort))
        return hits

    def _is_written_as_name(self, written: str, pattern: int) -> bool:
        if self._needs_capitals[pattern]:
            return written.isupper()
        if self._sorts[pattern] is Sort.DEMONYM:
            return True  # Portuguese writes them in lower case.
        first, *rest = written.split()
        is_body = self._sorts[pattern] is Sort.BODY
        return not first.islower() and (is_body or not rest or not rest[-1].islower())


def _entries(kb: KnowledgeBase, lang: str) -> Iterator[tuple[str, Sort]]:
    for actor in kb.actors():
        yield from ((demonym, Sort.DEMONYM) for demonym in actor.demonyms if name_key(demonym))
        if actor.kind is not Kind.PERSON:
            yield from ((name.removeprefix("the "), Sort.BODY) for name in _names_in(actor, lang))
            continue
        for name in actor.names:
            yield name, Sort.PERSON if " " in name else Sort.PART
            yield from ((part, Sort.PART) for part in _parts(name.split()))


def _names_in(body: Entity, lang: str) -> Iterator[str]:
    """Its names, less single words of another language: in English, "Irã" would match "Ira"."""
    own, foreign = set[str](), set[str]()
    for tag in {*body.labels, *body.aliases}:
        names = own if tag.startswith((lang, "mul")) else foreign
        names.update((body.label(tag), *body.aliases.get(tag, ())))
    for name in body.names:
        if not own or name in own or name not in foreign or " " in name or name.isupper():
            yield name


def _parts(words: list[str]) -> Iterator[str]:
    for first in range(len(words)):
        for last in range(first, min(first + _LONGEST_PART, len(words))):
            if _is_name_word(words[first]) and _is_name_word(words[last]):
                yield " ".join(words[first : last + 1])
        # News drops the article of "al-Assad", and one half of "Aguiar-Branco".
        yield from filter(_is_name_word, words[first].split("-"))


def _is_name_word(word: str) -> bool:
    return len(name_key(word)) > 1 and not word.islower()
