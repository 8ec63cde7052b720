"""The knowledge base's entities as RDF, in the form that Wikidata itself publishes."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Quad, Store

from detente.graph.articles import SHORTCUTS
from detente.graph.terms import Term, address, day, describe
from detente.graph.vocabulary import (
    DT,
    PQ,
    PQV,
    PREFIXES,
    PS,
    PSV,
    RDF,
    RDFS,
    SCHEMA,
    SKOS,
    UNKNOWN_VALUE,
    WD,
    WDNO,
    WDS,
    WDT,
    WDV,
    WIKIBASE,
    XSD,
    P,
)
from detente.kb.entity import Entity, Kind
from detente.kb.statements import (
    DAY,
    YEAR,
    Absent,
    Coordinate,
    Image,
    Item,
    Quantity,
    Rank,
    Statement,
    Text,
    Time,
    Url,
    Value,
    earliest,
    latest,
)
from detente.text import digest

_CLASSES = {
    Kind.PERSON: DT.Person,
    Kind.PARTY: DT.Party,
    Kind.COUNTRY: DT.Country,
    Kind.ORGANISATION: DT.Organisation,
}
_RANKS = {
    Rank.PREFERRED: WIKIBASE.PreferredRank,
    Rank.NORMAL: WIKIBASE.NormalRank,
    Rank.DEPRECATED: WIKIBASE.DeprecatedRank,
}
_COMMONS = "http://commons.wikimedia.org/wiki/Special:FilePath/"
_POINT = NamedNode("http://www.opengis.net/ont/geosparql#wktLiteral")


def entity_quads(entity: Entity) -> Iterator[Quad]:
    node = WD[entity.id]
    yield from describe(
        node,
        (RDF.type, WIKIBASE.Item),
        (RDF.type, DT.Actor if entity.is_actor else None),
        (RDF.type, _CLASSES.get(entity.kind)),
        (DT.name, Literal(entity.label())),
        # Cabinets are dated by start and end time, or else by inception and dissolution.
        (DT.validFrom, day(earliest(entity.values("P580") or entity.values("P571")))),
        (DT.validUntil, day(latest(entity.values("P582") or entity.values("P576")))),
        *((RDFS.label, _words(text, lang)) for lang, text in entity.labels.items()),
        *((SCHEMA.description, _words(text, lang)) for lang, text in entity.descriptions.items()),
        *(
            (SKOS.altLabel, _words(alias, lang))
            for lang, aliases in entity.aliases.items()
            for alias in aliases
        ),
    )
    preferred = {s.property for s in entity.statements if s.rank is Rank.PREFERRED}
    for statement in entity.statements:
        best = Rank.PREFERRED if statement.property in preferred else Rank.NORMAL
        yield from _statement_quads(node, statement, is_best=statement.rank is best)


def stored_entity_quads(store: Store, entity: NamedNode) -> list[Quad]:
    """An entity's names and statements, without the edges that stances give it."""
    shortcuts = set(SHORTCUTS.values())
    own = [q for q in store.quads_for_pattern(entity, None, None) if q.predicate not in shortcuts]
    statements = (
        quad.object
        for quad in own
        if isinstance(quad.object, NamedNode) and quad.object.value.startswith(PREFIXES["wds"])
    )
    return own + [quad for node in statements for quad in store.quads_for_pattern(node, None, None)]


def _statement_quads(entity: NamedNode, statement: Statement, *, is_best: bool) -> Iterator[Quad]:
    name, value = statement.property, statement.value
    node = WDS[re.sub(r"[^\w-]", "-", statement.id, flags=re.ASCII)]
    yield Quad(entity, P[name], node)
    yield from describe(
        node,
        (RDF.type, WIKIBASE.Statement),
        (RDF.type, WIKIBASE.BestRank if is_best else None),
        (WIKIBASE.rank, _RANKS[statement.rank]),
    )
    if statement.rank is not Rank.DEPRECATED:
        yield from describe(
            node, (DT.validFrom, day(statement.start)), (DT.validUntil, day(statement.end))
        )
    claim = _term(value, statement.id)
    if is_best:
        yield _snak(entity, WDT[name], name, claim)
    yield _snak(node, PS[name], name, claim)
    if isinstance(value, Time):
        yield from _precise_time(node, PSV[name], value)
    for qualifier, values in statement.qualifiers.items():
        for position, each in enumerate(values):
            term = _term(each, f"{statement.id} {qualifier} {position}")
            yield _snak(node, PQ[qualifier], qualifier, term)
            if isinstance(each, Time):
                yield from _precise_time(node, PQV[qualifier], each)


def _snak(subject: NamedNode, predicate: NamedNode, name: str, term: Term | None) -> Quad:
    """Wikidata says "has no value" with a class."""
    if term is None:
        return Quad(subject, RDF.type, WDNO[name])
    return Quad(subject, predicate, term)


def _term(value: Value, place: str) -> Term | None:
    match value:
        case Item():
            return WD[value]
        case Time():
            return _date_time(value)
        case Text(text, lang):
            return _words(text, lang)
        case Image():
            return NamedNode(_COMMONS + quote(value, safe=""))
        case Url():
            return address(value)
        case Quantity(amount):
            return Literal(amount, datatype=XSD.decimal)
        case Coordinate(latitude, longitude):
            return Literal(f"Point({longitude} {latitude})", datatype=_POINT)
        case Absent():
            # An IRI where the dumps have a blank node, as Wikidata's query service does.
            return NamedNode(UNKNOWN_VALUE + digest(place)) if value is Absent.UNKNOWN else None
    return Literal(value)


def _words(text: str, lang: str) -> Literal:
    try:
        return Literal(text, language=lang)
    except ValueError:  # Some of Wikidata's codes, such as zh-classical, are no language tags.
        return Literal(text, language="und")


def _date_time(time: Time) -> Literal:
    """A valid Gregorian dateTime: Wikidata's own has zeros for an unknown month or day."""
    if time.precision >= DAY and time.earliest:
        date = time.earliest.isoformat()
    else:
        year = time.year + (time.year < 0 and time.precision >= YEAR)  # XSD has a year zero.
        date = f"{'-' * (year < 0)}{abs(year):04}-{time.month or 1:02}-{time.day or 1:02}"
    return Literal(f"{date}T00:00:00Z", datatype=XSD.dateTime)


def _precise_time(statement: NamedNode, link: NamedNode, time: Time) -> Iterator[Quad]:
    yield Quad(statement, link, _time_iri(time))
    yield from _time_quads(time)


@lru_cache(maxsize=65_536)
def _time_quads(time: Time) -> tuple[Quad, ...]:
    quads = describe(
        _time_iri(time),
        (RDF.type, WIKIBASE.TimeValue),
        (WIKIBASE.timeValue, _date_time(time)),
        (WIKIBASE.timePrecision, Literal(time.precision)),
        (WIKIBASE.timeTimezone, Literal(0)),
        (WIKIBASE.timeCalendarModel, WD[time.calendar]),
    )
    return tuple(quads)


@lru_cache(maxsize=65_536)
def _time_iri(time: Time) -> NamedNode:
    """Wikidata names a value by the MD5 of its PHP serialisation."""
    stamp = f"{time.year:+05}-{time.month:02}-{time.day:02}T00:00:00Z"
    fields = [stamp, 0, 0, 0, time.precision, WD[time.calendar].value]
    body = json.dumps(fields, separators=(",", ":")).replace("/", r"\/")
    serialised = f'C:20:"DataValues\\TimeValue":{len(body)}:{{{body}}}'
    return WDV[hashlib.md5(serialised.encode(), usedforsecurity=False).hexdigest()]
