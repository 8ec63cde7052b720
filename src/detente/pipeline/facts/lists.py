"""The people whom the user knows already: from a sheet, or from a query on the store."""

import re
from collections.abc import Iterable
from pathlib import Path

from detente.errors import InputError
from detente.graph.querying import QueryRunner
from detente.news.sheets import read_list
from detente.queries.table import fetch, text
from detente.records import Person
from detente.settings import Settings
from detente.text import name_key, tidy

_NAME_COLUMNS = ("name", "names", "full_name", "nome", "nomes", "nome_completo", "person", "pessoa")
_ID_COLUMNS = ("qid", "wikidata", "id")
_QID = re.compile(r"(?:\S*[/:])?(Q[1-9][0-9]*)", re.IGNORECASE)
_REMARK = re.compile(r"\(.*?\)")
_SURNAME_FIRST = re.compile(r"([^,]+),(?! *(?:Jr|Sr)\b)([^,]+)")


def from_sheet(path: Path) -> list[Person]:
    people = []
    for number, row in read_list(path, any_of=(*_NAME_COLUMNS, *_ID_COLUMNS[:2])):
        name = next(filter(None, map(row.get, _NAME_COLUMNS)), "")
        if re.search("[\ud800-\udfff]", name):
            raise InputError(f"{path}, line {number}: it mixes encodings; save the file as UTF-8.")
        people.append(_person(name, *(row.get(column, "") for column in _ID_COLUMNS)))
    return _named(people, f"{path} names no one; put a name or a QID on each line.")


def from_query(sparql: str, store: Path, settings: Settings) -> list[Person]:
    """The first column holds Wikidata items, or names."""
    with QueryRunner(store, settings=settings) as runner:
        table = fetch(runner, sparql)
    people = (_person(text(row[column])) for row in table.rows for column in table.columns[:1])
    return _named(people, "The query gives no one; have it select people in its first column.")


def from_names(names: Iterable[str]) -> list[Person]:
    return _named(map(_person, names), "The list names no one; give at least one name or QID.")


def _person(name: str, *ids: str) -> Person:
    """An id that is no QID is the user's own, and says nothing here."""
    qid = next((found[1].upper() for each in (*ids, name) if (found := _QID.fullmatch(each))), None)
    name = tidy(_REMARK.sub(" ", name))
    if parts := _SURNAME_FIRST.fullmatch(name):
        name = tidy(f"{parts[2]} {parts[1]}")
    return Person(qid if qid and (not name or _QID.fullmatch(name)) else name, qid)


def _named(people: Iterable[Person], if_none: str) -> list[Person]:
    named = [person for person in dict.fromkeys(people) if name_key(person.name)]
    if not named:
        raise InputError(if_none)
    return named
