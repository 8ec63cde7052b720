"""Wikidata's JSON for one entity, to and from an `Entity`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Any

from detente.errors import InputError
from detente.kb.entity import LABEL_LANGUAGES, Entity
from detente.kb.properties import STORED_PROPERTIES
from detente.kb.statements import (
    DAY,
    GREGORIAN,
    MONTH,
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
)
from detente.text import digest

Record = dict[str, Any]

ENTITY_PREFIX = "http://www.wikidata.org/entity/"
QID = re.compile(r"Q[1-9][0-9]*")
PID = re.compile(r"P[1-9][0-9]*")

_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_ANY_ID = re.compile(r"[A-Z][0-9]+(-[A-Z][0-9]+)?")
_STATEMENT_ID = re.compile(r"[A-Za-z0-9$_-]+")
_TIME = re.compile(r"([+-]?[0-9]+)-(0[0-9]|1[0-2])-([0-2][0-9]|3[01])(?![0-9])")
_STRING_TYPES: dict[str, type[str]] = {"commonsMedia": Image, "url": Url}


def parse_qid(text: str) -> str:
    """A QID as a user may type it: "Q45", "q45", "wd:Q45" or the address of its page."""
    qid = re.split("[/:]", text.strip())[-1].upper()
    if not QID.fullmatch(qid):
        raise InputError(f"{text!r} is not a Wikidata id, which looks like Q45.")
    return qid


def from_record(record: Record, *, properties: Container[str] = STORED_PROPERTIES) -> Entity:
    """Keep the names in our languages and the statements of `properties`, without references."""
    qid = record.get("id")
    if not isinstance(qid, str) or not QID.fullmatch(qid):
        raise InputError('this is not a Wikidata item, which has an "id" such as "Q45".')
    try:
        return _entity(qid, record, properties)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{qid} is not in Wikidata's entity format ({cause}).") from None


def _entity(qid: str, record: Record, properties: Container[str]) -> Entity:
    labels, aliases = _section(record, "labels"), _section(record, "aliases")
    claims, redirects = _section(record, "claims"), _section(record, "redirects")
    statements = (
        _statement(qid, pid, claim)
        for pid in sorted(claims)
        if pid in properties
        for claim in claims[pid]
    )
    return Entity(
        id=qid,
        labels=_terms(labels) or _commonest(labels),
        aliases={
            lang: tuple(sorted({_text(alias["value"]) for alias in aliases[lang]}))
            for lang in LABEL_LANGUAGES
            if aliases.get(lang)
        },
        descriptions=_terms(_section(record, "descriptions")),
        statements=tuple(
            statement
            for statement in statements
            if not isinstance(statement.value, Text) or statement.value.lang in LABEL_LANGUAGES
        ),
        sitelinks=int(record.get("sitelinkcount") or len(_section(record, "sitelinks"))),
        revision=int(record.get("lastrevid") or 0),
        former_ids=tuple(redirects["from"].split("|")) if redirects else (),
    )


def _section(record: Record, name: str) -> Record:
    return record.get(name) or {}  # Wikidata writes an empty object as [].


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.40} is not text")
    return _BLANKS.sub(" ", unicodedata.normalize("NFC", value)).strip()


def _matching(pattern: re.Pattern[str], value: str) -> str:
    if not pattern.fullmatch(value):
        raise ValueError(f"{value!r:.40} is not an id")
    return value


def _terms(terms: Record, languages: Iterable[str] = LABEL_LANGUAGES) -> dict[str, str]:
    texts = ((lang, _text(terms[lang]["value"])) for lang in languages if terms.get(lang))
    return {lang: text for lang, text in texts if text}


def _commonest(labels: Record) -> dict[str, str]:
    """Someone with no label in our languages is best known by the spelling that most others use."""
    spellings = _terms(labels, sorted(labels))
    counts = Counter(spellings.values())
    return dict(sorted(spellings.items(), key=lambda item: -counts[item[1]])[:1])


def _statement(qid: str, pid: str, claim: Record) -> Statement:
    value = _value(claim["mainsnak"])
    qualifiers = {
        _matching(PID, qualifier): tuple(map(_value, snaks))
        for qualifier, snaks in sorted(_section(claim, "qualifiers").items())
    }
    return Statement(
        id=_matching(_STATEMENT_ID, claim.get("id") or f"{qid}${digest(pid, value, qualifiers)}"),
        property=pid,
        value=value,
        rank=Rank(claim.get("rank", "normal")),
        qualifiers=qualifiers,
    )


def _value(snak: Record) -> Value:
    if snak.get("snaktype", "value") != "value":
        return Absent(snak["snaktype"])
    value = snak["datavalue"]["value"]
    if isinstance(value, str):
        return _STRING_TYPES.get(snak.get("datatype", ""), str)(value)
    if "time" in value:
        return _time(value["time"], value.get("precision"), value.get("calendarmodel", GREGORIAN))
    if "text" in value:
        return Text(_text(value["text"]), _text(value["language"]))
    if "amount" in value:
        unit = value.get("unit", "1").removeprefix(ENTITY_PREFIX)
        return Quantity(_text(value["amount"]), None if unit == "1" else _matching(QID, unit))
    if "latitude" in value:
        return Coordinate(float(value["latitude"]), float(value["longitude"]))
    return _item(value.get("id") or f"Q{value['numeric-id']}")


# The same few offices and election days recur, so sharing them saves both time and memory.
@lru_cache(maxsize=2**13)
def _item(qid: str) -> Item:
    return Item(_matching(_ANY_ID, qid))


@lru_cache(maxsize=2**13)
def _time(text: str, precision: int | None, calendar: str) -> Time:
    if not (match := _TIME.match(text)):
        raise ValueError(f"{text!r:.40} is not a time such as +2011-06-21T00:00:00Z")
    year, month, day = map(int, match.groups())
    if precision is None:
        precision = DAY if day else MONTH if month else YEAR
    calendar = _matching(QID, calendar.removeprefix(ENTITY_PREFIX))
    return Time(year, month, day, int(precision), calendar)


def to_record(entity: Entity) -> Record:
    """The least of Wikidata's JSON from which `from_record` gives this entity back."""
    claims: dict[str, list[Record]] = {}
    for statement in entity.statements:
        claims.setdefault(statement.property, []).append(_claim(statement))
    record = {
        "id": entity.id,
        "labels": {lang: {"value": label} for lang, label in entity.labels.items()},
        "aliases": {
            lang: [{"value": alias} for alias in aliases]
            for lang, aliases in entity.aliases.items()
        },
        "descriptions": {lang: {"value": text} for lang, text in entity.descriptions.items()},
        "claims": claims,
        "sitelinkcount": entity.sitelinks,
        "lastrevid": entity.revision,
        "redirects": {"from": "|".join(entity.former_ids)} if entity.former_ids else None,
    }
    return {key: value for key, value in record.items() if value}


def _claim(statement: Statement) -> Record:
    claim: Record = {"id": statement.id, "mainsnak": _snak(statement.value)}
    if statement.rank is not Rank.NORMAL:
        claim["rank"] = statement.rank.value
    if statement.qualifiers:
        claim["qualifiers"] = {
            pid: [_snak(value) for value in values] for pid, values in statement.qualifiers.items()
        }
    return claim


def _snak(value: Value) -> Record:
    if isinstance(value, Absent):
        return {"snaktype": value.value}
    snak: Record = {"datavalue": {"value": _datavalue(value)}}
    for datatype, string_type in _STRING_TYPES.items():
        if type(value) is string_type:
            snak["datatype"] = datatype
    return snak


def _datavalue(value: Value) -> Record | str:
    match value:
        case Item():
            return {"id": str(value)}
        case Time(year, month, day, precision, calendar):
            time = {"time": f"{year:+05}-{month:02}-{day:02}T00:00:00Z", "precision": precision}
            return time | ({} if calendar == GREGORIAN else {"calendarmodel": calendar})
        case Text(text, lang):
            return {"text": text, "language": lang}
        case Quantity(amount, unit):
            return {"amount": amount, "unit": unit or "1"}
        case Coordinate(latitude, longitude):
            return {"latitude": latitude, "longitude": longitude}
    return str(value)
