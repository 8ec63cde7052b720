"""One further property of some entities, fetched when a query asks for it."""

import time
from collections.abc import Iterable, Mapping

import httpx

from detente.errors import InputError
from detente.kb.statements import DAY, MONTH, Absent, Coordinate, Item, Quantity, Text, Time, Value
from detente.kb.wikibase import PID, QID, from_record, parse_qid
from detente.kb.wikidata.client import WikidataClient
from detente.pacing import Clock
from detente.settings import Settings


def fetch_property(
    ids: Iterable[str],
    property: str,  # noqa: A002
    *,
    settings: Settings,
    clock: Clock = time,
) -> dict[str, tuple[str, ...]]:
    """For every QID, the readable values that are not deprecated, if there are any."""
    if not PID.fullmatch(property):
        raise InputError(f"{property!r} is not a Wikidata property, which looks like P102.")
    values: dict[str, tuple[Value, ...]] = dict.fromkeys(map(parse_qid, ids), ())
    if not values:
        return {}
    with httpx.Client() as session:
        client = WikidataClient(session, settings=settings, progress=lambda _: None, clock=clock)
        for batch in client.get(values, parts="claims"):
            for qid, record in batch.items():
                values[qid] = from_record(record, properties={property}).values(property)
        items = {_item(value) for found in values.values() for value in found}
        labels = {
            qid: from_record(record).label()
            for batch in client.get(filter(QID.fullmatch, items), parts="labels")
            for qid, record in batch.items()
        }
    return {
        qid: tuple(dict.fromkeys(_readable(value, labels) for value in found))
        for qid, found in values.items()
    }


def _item(value: Value) -> str:
    """The id whose label the value needs, if any."""
    if isinstance(value, Quantity):
        return value.unit or ""
    return str(value) if isinstance(value, Item) else ""


def _readable(value: Value, labels: Mapping[str, str]) -> str:
    label = labels.get(_item(value), _item(value))
    match value:
        case Absent():
            return value.name.lower()
        case Time(year, month, day, precision):
            known = [part for part, least in ((month, MONTH), (day, DAY)) if precision >= least]
            return "-".join([str(year), *(f"{part:02}" for part in known)])
        case Text(text):
            return text
        case Quantity(amount):
            return f"{amount.removeprefix('+')} {label}".strip()
        case Coordinate(latitude, longitude):
            return f"{latitude}, {longitude}"
    return label or str(value)
