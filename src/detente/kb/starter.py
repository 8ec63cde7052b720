"""The bundled starter knowledge base: countries, some organisations, and the main leaders.

The facts are in the tables of `starter_facts/`. A cell of names holds the label and then the
aliases, parted by "|"; a leader with no Portuguese name goes by the English one.
"""

import csv
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any
from uuid import UUID

from detente.records import LANGUAGES
from detente.text import digest

_Json = dict[str, Any]

_HUMAN, _COUNTRY, _ORGANISATION, _OFFICE = "Q5", "Q6256", "Q484652", "Q294414"
# What a country calls its leader, and the leader's office.
_HEAD_OF = {"state": ("P35", "P1906"), "government": ("P6", "P1313")}


def starter_records() -> Iterator[dict[str, Any]]:
    """Every entity of the starter knowledge base, in Wikidata's JSON."""
    countries = {row["code"]: _country(row) for row in _table("countries")}
    offices = {row["id"]: row for row in _table("offices")}
    for row in offices.values():
        office, country = _entity(row, _OFFICE), countries[row["country"]]
        _state(office, "P17", _item(country["id"]))
        for role in _split(row["head_of"]):
            _state(country, _HEAD_OF[role][1], _item(row["id"]))
        yield office

    people: dict[str, _Json] = {}
    for row in _table("terms"):
        person = people.setdefault(row["id"], _entity(row, _HUMAN))
        held = offices[row["office"]]
        country = countries[held["country"]]
        dates = {"P580": row["start"], "P582": row["end"]}
        if "P27" not in person["claims"]:
            _state(person, "P27", _item(country["id"]))
        _state(person, "P39", _item(row["office"]), dates)
        for role in _split(held["head_of"]):
            _state(country, _HEAD_OF[role][0], _item(row["id"]), dates)

    yield from people.values()
    yield from countries.values()
    yield from (_entity(row, _ORGANISATION) for row in _table("organisations"))


def _table(name: str) -> Iterator[dict[str, str]]:
    table = files("detente.kb") / "starter_facts" / f"{name}.csv"
    return csv.DictReader(table.read_text(encoding="utf-8").splitlines())


def _split(cell: str) -> list[str]:
    return cell.split("|") if cell else []


def _country(row: Mapping[str, str]) -> _Json:
    country = _entity(row, _COUNTRY)
    _state(country, "P297", _value("external-id", "string", row["code"]))
    for lang in LANGUAGES:
        for demonym in _split(row[f"demonyms_{lang}"]):
            text = {"text": demonym, "language": lang}
            _state(country, "P1549", _value("monolingualtext", "monolingualtext", text))
    return country


def _entity(row: Mapping[str, str], instance_of: str) -> _Json:
    entity: _Json = {"type": "item", "id": row["id"], "labels": {}, "aliases": {}, "claims": {}}
    for lang in LANGUAGES:
        names = [{"language": lang, "value": name} for name in _split(row[lang] or row["en"])]
        entity["labels"][lang], *entity["aliases"][lang] = names
    _state(entity, "P31", _item(instance_of))
    return entity


def _state(entity: _Json, pid: str, value: _Json, dates: Mapping[str, str] | None = None) -> None:
    """Add a statement, under an id that stays the same when a term is later given its end."""
    dates = dates or {}
    identity = UUID(digest(entity["id"], pid, value["datavalue"]["value"], dates.get("P580")))
    statement = {
        "type": "statement",
        "id": f"{entity['id']}${identity}",
        "rank": "normal",
        "mainsnak": {"property": pid, **value},
        "qualifiers": {key: [{"property": key, **_day(day)}] for key, day in dates.items() if day},
    }
    entity["claims"].setdefault(pid, []).append(statement)


def _item(qid: str) -> _Json:
    return _value("wikibase-item", "wikibase-entityid", {"entity-type": "item", "id": qid})


def _day(day: str) -> _Json:
    gregorian = "http://www.wikidata.org/entity/Q1985727"
    time = {"time": f"+{day}T00:00:00Z", "precision": 11, "calendarmodel": gregorian}
    return _value("time", "time", time)


def _value(datatype: str, kind: str, value: object) -> _Json:
    return {"snaktype": "value", "datatype": datatype, "datavalue": {"type": kind, "value": value}}
