"""The knowledge base: entities by QID."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Self

import orjson
from xopen import xopen

from detente.errors import InputError
from detente.files import replacing
from detente.kb.entity import Entity
from detente.kb.merging import union, update
from detente.kb.reading import read_entities
from detente.kb.terms import Term, find_terms
from detente.kb.wikibase import Record, from_record, to_record

__all__ = ["KnowledgeBase", "Term"]


class KnowledgeBase(Mapping[str, Entity]):
    """Immutable, and ordered by QID. Several versions of an entity merge as a union."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        versions = defaultdict(list)
        for entity in entities:
            versions[entity.id].append(entity)
        merged = [union(versions[qid]) for qid in sorted(versions, key=lambda q: (len(q), q))]
        retired = {qid for entity in merged for qid in entity.former_ids}
        self._entities = {entity.id: entity for entity in merged if entity.id not in retired}

    @classmethod
    def from_files(cls, paths: Iterable[Path]) -> Self:
        """Read files of Wikidata's entity JSON, which between them must hold an actor."""
        paths = list(paths)
        kb = cls(itertools.chain.from_iterable(map(read_entities, paths)))
        if not any(kb.actors()):
            raise no_actors(paths)
        return kb

    @classmethod
    def from_records(cls, records: Iterable[Record]) -> Self:
        return cls(map(from_record, records))

    @classmethod
    def from_disk(cls, path: Path) -> Self:
        """Read what `to_disk` wrote."""
        kb = cls(read_entities(path))
        with xopen(path, "rb", threads=0) as file:
            kb.digest = _digest(file.read())  # Far cheaper than to write its lines again.
        return kb

    def to_disk(self, path: Path) -> None:
        """Write JSON Lines that `from_files` also reads, all at once or not at all."""
        with replacing(path) as draft, xopen(draft, "wb", compresslevel=1, threads=0) as file:
            file.writelines(self._lines())

    def updated(self, newer: "KnowledgeBase") -> Self:
        """A knowledge base in which `newer`'s facts have replaced stale ones."""
        entities = dict(self._entities)
        for qid, entity in newer.items():
            entities[qid] = update(self[qid], entity) if qid in self else entity
        return type(self)(entities.values())

    @cached_property
    def digest(self) -> str:
        """A hash of the content, whichever files it came from."""
        return _digest(b"".join(self._lines()))

    def actors(self) -> Iterator[Entity]:
        return (entity for entity in self._entities.values() if entity.is_actor)

    def terms(self, qid: str) -> tuple[Term, ...]:
        """A person's terms of office, earliest first."""
        return self._terms.get(qid, ())

    @cached_property
    def _terms(self) -> dict[str, tuple[Term, ...]]:
        return find_terms(self._entities)

    def _lines(self) -> Iterator[bytes]:
        options = orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
        return (orjson.dumps(to_record(entity), option=options) for entity in self.values())

    def __getitem__(self, qid: str) -> Entity:
        return self._entities[qid]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entities)

    def __len__(self) -> int:
        return len(self._entities)


def _digest(lines: bytes) -> str:
    return hashlib.blake2b(lines, digest_size=16).hexdigest()


def no_actors(paths: Iterable[Path]) -> InputError:
    return InputError(
        f"There is no person, party, country or organisation in {', '.join(map(str, paths))}; "
        "each needs its class (P31) in Wikidata's entity JSON."
    )
