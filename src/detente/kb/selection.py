"""Which of Wikidata's entities make a knowledge base, whether from the service or from a dump."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from detente.errors import InputError
from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity
from detente.kb.kinds import (
    CABINET,
    COUNTRY_CLASSES,
    HISTORICAL_COUNTRY,
    MAIN_ORGANISATIONS,
    PARTY_CLASSES,
)
from detente.kb.properties import FAMILY
from detente.kb.statements import Item, Value
from detente.kb.wikibase import QID, parse_qid
from detente.text import name_key

# The paper's occupations, which count for citizens born after `BORN_AFTER`.
OCCUPATIONS = {
    "Q82955": "politician",
    "Q16533": "judge",
    "Q188094": "economist",
    "Q40348": "lawyer",
    "Q212238": "civil servant",
    "Q43845": "businessperson",
    "Q806798": "banker",
}
BORN_AFTER = 1935

NATION_CLASSES = sorted(COUNTRY_CLASSES.keys() - {HISTORICAL_COUNTRY})
INSTITUTION_CLASSES = (*PARTY_CLASSES, CABINET)
JURISDICTION = ("P17", "P1001")
LEADERS = ("P6", "P35", "P488", "P3975")
TOP_OFFICES = ("P1313", "P1906")
AFFILIATIONS = ("P102", "P39")

_FOLLOWED = {*AFFILIATIONS, *TOP_OFFICES, *FAMILY, "P5054"}

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    countries: Sequence[str] = ()
    """Each an ISO code, a name or a QID."""
    nations: bool = False
    """Every country and the main organisations, with their leaders."""
    ids: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.countries or self.nations or self.ids)


class CountryName(NamedTuple):
    qid: str
    name: str
    is_code: bool


class Source(Protocol):
    def country_names(self) -> Iterable[CountryName]:
        """The ISO codes, labels and aliases of all that has an ISO country code."""

    def select(self, countries: Collection[str], *, nations: bool) -> set[str]:
        """The QIDs that docs/knowledge-base.md lists, short of those only pointed to."""

    def entities(self, ids: Collection[str]) -> Iterable[Entity]:
        """Those that exist; a redirect gives its target."""

    def labels(self, ids: Collection[str]) -> Iterable[Entity]:
        """The same with nothing but labels, so that a birthplace or a school is no actor."""


def gather(source: Source, selection: Selection, *, progress: Progress) -> KnowledgeBase:
    """The selected entities, their parties, offices, cabinets and relatives, and other labels."""
    extras = set(map(parse_qid, selection.ids))
    countries = _resolve(selection.countries, source)
    wanted = extras | countries | set(MAIN_ORGANISATIONS if selection.nations else ())
    if countries or selection.nations:
        wanted |= source.select(countries, nations=selection.nations)
    entities = list(source.entities(wanted))
    found = {qid for entity in entities for qid in (entity.id, *entity.former_ids)}
    missing = ", ".join(sorted((countries | extras) - found))
    if not entities:
        raise InputError(f"Nothing was found for {missing or 'the nations'}; check the selection.")
    if missing:
        progress(f"Warning: not found: {missing}.")

    entities += source.entities(_pointed_to(entities, _FOLLOWED.__contains__) - wanted)
    targets = {former: Item(entity.id) for entity in entities for former in entity.former_ids}
    entities = [_redirected(entity, targets) for entity in entities] if targets else entities
    return KnowledgeBase([*entities, *source.labels(_pointed_to(entities, bool))])


def _resolve(countries: Sequence[str], source: Source) -> set[str]:
    qids = {text.strip().upper() for text in countries if QID.fullmatch(text.strip().upper())}
    names = [text for text in countries if text.strip().upper() not in qids]
    known = list(source.country_names()) if names else []
    for name in names:
        matches = [country for country in known if name_key(country.name) == name_key(name)]
        # A code may rightly stand for two, as NL does for the country and for the kingdom.
        coded = {country.qid for country in matches if country.is_code}
        found = coded or {country.qid for country in matches}
        if not found or not name_key(name):
            raise InputError(f"No country is called {name!r}; give its ISO code or its QID.")
        if len(found) > 1 and not coded:
            raise InputError(
                f"{name!r} may be {' or '.join(sorted(found))}; give the ISO code or the QID."
            )
        qids |= found
    return qids


def _pointed_to(entities: Sequence[Entity], follows: Callable[[str], bool]) -> set[str]:
    """The items, other than these entities, that are values of the properties to follow."""
    ids = {
        str(value)
        for entity in entities
        for pid, value in _all_values(entity)
        if isinstance(value, Item) and follows(pid) and QID.fullmatch(value)
    }
    return ids - {entity.id for entity in entities}


def _all_values(entity: Entity) -> Iterator[tuple[str, Value]]:
    for statement in entity.statements:
        yield statement.property, statement.value
        for pid, values in statement.qualifiers.items():
            yield from ((pid, value) for value in values)


def _redirected(entity: Entity, targets: Mapping[str, Item]) -> Entity:
    """Point at merged entities by their present ids, as Wikidata's bots soon will."""

    def follow(value: Value) -> Value:
        return targets.get(value, value) if isinstance(value, Item) else value

    statements = (
        replace(
            statement,
            value=follow(statement.value),
            qualifiers={pid: tuple(map(follow, old)) for pid, old in statement.qualifiers.items()},
        )
        for statement in entity.statements
    )
    return replace(entity, statements=tuple(statements))
