"""Adds Wikidata properties to the actors of a result."""

import re
from collections import defaultdict
from collections.abc import Iterable

from pyoxigraph import Literal

from detente.errors import InputError
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import PS, PSV, UNKNOWN_VALUE, P
from detente.queries.labels import about, labels
from detente.queries.library import bind, template
from detente.queries.table import Cell, Row, Table, python_value, text

_ACTOR_COLUMNS = ("source", "target")
_DAY = 11  # Wikidata's precision; a month is 10 and a year 9.

ActorOnDay = tuple[Cell, Cell]


def parse_properties(written: str | Iterable[str]) -> list[str]:
    """From "P102,P39", or from several such strings."""
    joined = written if isinstance(written, str) else ",".join(written)
    names = joined.upper().replace(",", " ").split()
    for name in names:
        if not re.fullmatch(r"P[1-9][0-9]*", name):
            raise InputError(f"--with takes Wikidata properties such as P102,P39, not {name!r}.")
    return list(dict.fromkeys(names))


def add_property(
    runner: QueryRunner, table: Table, name: str, lang: str | None
) -> tuple[Table, str]:
    """The table with a column such as `source_P39` for each actor, and a note on the gaps."""
    from detente.kb.properties import STORED_PROPERTIES

    columns = [column for column in _ACTOR_COLUMNS if column in table.columns]
    if not columns:
        raise InputError("--with needs a query whose rows have a source or a target.")
    wanted = {(row[column], row.get("date")) for row in table.rows for column in columns}
    stored = name in STORED_PROPERTIES
    values = _stored(runner, wanted, name, lang) if stored else _fetched(runner, wanted, name)

    def cell(key: ActorOnDay) -> Cell:
        return Literal("; ".join(sorted(values[key]))) if values.get(key) else None

    rows = [
        row | {f"{column}_{name}": cell((row[column], row.get("date"))) for column in columns}
        for row in table.rows
    ]
    actors = {actor for actor, _ in wanted}
    lacking = actors - {actor for (actor, _), found in values.items() if found}
    where = f"({STORED_PROPERTIES[name]}) on the dates shown" if stored else "on Wikidata"
    note = f"{len(lacking)} of {len(actors)} actors have no {name} {where}."
    return Table([*table.columns, *(f"{column}_{name}" for column in columns)], rows), note


def _stored(
    runner: QueryRunner, wanted: set[ActorOnDay], name: str, lang: str | None
) -> dict[ActorOnDay, set[str]]:
    """The values that held on each day, as far as Wikidata dates them."""
    links = {"claim": [P[name]], "value": [PS[name]], "time": [PSV[name]]}
    rows = list(about(runner, wanted, bind(template("parts/values"), links)))
    names = labels(runner, (row["value"] for row in rows), lang)
    values = defaultdict(set)
    for row in rows:
        values[row["item"], row["date"]].add(names.get(row["value"]) or _readable(row))
    return values


def _readable(row: Row) -> str:
    """A date as precise as Wikidata has it: "1961" is stored as the first moment of that year."""
    value = text(row["value"])
    if precision := python_value(row["precision"]):
        return value.partition("T")[0].rsplit("-", min(2, max(0, _DAY - precision)))[0]
    return "unknown" if value.startswith(UNKNOWN_VALUE) else value


def _fetched(runner: QueryRunner, wanted: set[ActorOnDay], name: str) -> dict[ActorOnDay, set[str]]:
    from detente.kb.wikidata.properties import fetch_property

    found = fetch_property(sorted({text(a) for a, _ in wanted}), name, settings=runner.settings)
    return {(actor, day): set(found.get(text(actor), ())) for actor, day in wanted}
