"""Selecting from Wikidata dumps in a few passes, holding only what is selected."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from detente.errors import InputError
from detente.kb.entity import Entity
from detente.kb.kinds import HISTORICAL_COUNTRY, HUMAN, MAIN_ORGANISATIONS
from detente.kb.reading import Sieve, scan_entities
from detente.kb.selection import (
    AFFILIATIONS,
    BORN_AFTER,
    INSTITUTION_CLASSES,
    JURISDICTION,
    LEADERS,
    NATION_CLASSES,
    OCCUPATIONS,
    TOP_OFFICES,
    CountryName,
    Progress,
)
from detente.kb.statements import Time

_LINES_PER_REPORT = 5_000_000
_LEADING_ID = re.compile(r'\{"type": ?"item", ?"id": ?"(Q[0-9]+)"')


class DumpSource:
    """The counterpart of `wikidata.queries`; a test holds the two to the same answers."""

    def __init__(self, paths: Sequence[Path], *, progress: Progress) -> None:
        for path in paths:
            if path.exists() and not (path.is_file() or path.is_dir()):
                raise InputError(f"{path} can be read only once; save the dump to a file first.")
        self._paths = paths
        self._progress = progress
        self._selected: list[Entity] = []

    def country_names(self) -> Iterator[CountryName]:
        for entity in self._scan("country codes", _mentioning(["P297"])):
            if not entity.facts("P297"):
                continue
            for code in entity.values("P297") + entity.values("P298"):
                yield CountryName(entity.id, str(code), is_code=True)
            aliases = (alias for aliases in entity.aliases.values() for alias in aliases)
            for name in (*entity.labels.values(), *aliases):
                yield CountryName(entity.id, name, is_code=False)

    def select(self, countries: Collection[str], *, nations: bool) -> set[str]:
        states = {*countries, *(MAIN_ORGANISATIONS if nations else ())}
        domestic = _IdSet()  # All that lies in the countries, since any may be an office.
        top_offices: set[str] = set()
        leaders: set[str] = set()
        sieve = _mentioning([*states, *(NATION_CLASSES if nations else ())])
        for entity in self._scan("countries, parties and offices", sieve):
            is_domestic = _has(entity, JURISDICTION, countries)
            if is_domestic:
                domestic.add(entity.id)
            if entity.id in states or (nations and _is_nation(entity)):
                self._selected.append(entity)
                leaders.update(qid for pid in LEADERS for qid in entity.items(pid))
                top_offices.update(qid for pid in TOP_OFFICES for qid in entity.items(pid))
            elif is_domestic and _has(entity, ["P31"], INSTITUTION_CLASSES):
                self._selected.append(entity)

        for entity in self._scan("people", _mentioning([HUMAN])):
            affiliations = (qid for pid in AFFILIATIONS for qid in entity.items(pid))
            if _has(entity, ["P31"], [HUMAN]) and (
                entity.id in leaders
                or any(qid in top_offices or qid in domestic for qid in affiliations)
                or _has_listed_occupation(entity, countries)
            ):
                self._selected.append(entity)
        return {entity.id for entity in self._selected}

    def entities(self, ids: Collection[str]) -> list[Entity]:
        held = [entity for entity in self._selected if entity.id in ids]
        return [*held, *self._find("further entities", set(ids) - {entity.id for entity in held})]

    def labels(self, ids: Collection[str]) -> Iterator[Entity]:
        return (Entity(id=entity.id, labels=entity.labels) for entity in self._find("labels", ids))

    def _find(self, what: str, ids: Collection[str]) -> Iterator[Entity]:
        def may_be_wanted(line: str) -> bool:
            match = _LEADING_ID.match(line)
            return not match or match[1] in ids

        if ids:
            yield from (entity for entity in self._scan(what, may_be_wanted) if entity.id in ids)

    def _scan(self, what: str, sieve: Sieve) -> Iterator[Entity]:
        lines = itertools.count(1)

        def counting(line: str) -> object:
            if (read := next(lines)) % _LINES_PER_REPORT == 0:
                self._progress(f"  {read:,} entities read")
            return sieve(line)

        for path in self._paths:
            self._progress(f"Reading {path} for {what}")
            yield from scan_entities(path, sieve=counting)


class _IdSet:
    """A bit for each QID, since millions of things may lie in one country."""

    def __init__(self) -> None:
        self._blocks: Counter[int] = Counter()

    def add(self, qid: str) -> None:
        block, bit = divmod(int(qid[1:]), 4096)
        self._blocks[block] |= 1 << bit

    def __contains__(self, qid: str) -> bool:
        block, bit = divmod(int(qid[1:]), 4096)
        return bool(self._blocks[block] >> bit & 1)


def _mentioning(ids: Iterable[str]) -> Sieve:
    """Lets through the lines that hold any of these ids, as a string or as a `numeric-id`."""
    ids = sorted(ids)
    quoted = re.compile(f'"(?:{"|".join(ids)})"')
    numeric = re.compile(rf'"numeric-id": ?(?:{"|".join(qid[1:] for qid in ids)})\b')
    return lambda line: quoted.search(line) or numeric.search(line)


def _has(entity: Entity, properties: Iterable[str], values: Collection[str]) -> bool:
    return any(value in values for pid in properties for value in entity.best_values(pid))


def _is_nation(entity: Entity) -> bool:
    has_ended = any(isinstance(value, Time) for value in entity.best_values("P576"))
    return _has(entity, ["P31"], NATION_CLASSES) and not (
        has_ended or _has(entity, ["P31"], [HISTORICAL_COUNTRY])
    )


def _has_listed_occupation(person: Entity, countries: Collection[str]) -> bool:
    births = person.best_values("P569")
    return (
        _has(person, ["P27"], countries)
        and _has(person, ["P106"], OCCUPATIONS)
        and any(isinstance(birth, Time) and birth.year > BORN_AFTER for birth in births)
    )
