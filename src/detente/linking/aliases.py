"""The user's own word on who a name means, which outranks all other evidence."""

import csv
import datetime
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path

from detente.errors import InputError
from detente.kb.base import KnowledgeBase
from detente.news.dates import parse_date
from detente.news.sheets import read_sheet
from detente.text import name_key, tidy

_COLUMNS = ("name", "id", "from", "until")


@dataclass(frozen=True, slots=True)
class UserAlias:
    name: str
    id: str | None
    """None says that the name must never be linked."""
    start: datetime.date | None = None
    end: datetime.date | None = None

    def holds_on(self, date: datetime.date | None) -> bool:
        if date is None:
            return self.start is None and self.end is None
        return (self.start or date) <= date <= (self.end or date)


def read_aliases(path: Path, kb: KnowledgeBase) -> tuple[UserAlias, ...]:
    """Read a sheet with the columns name and id and, optionally, from and until."""
    aliases = []
    for number, row in read_sheet(path, needs=("name", "id")):
        try:
            aliases.append(_parse(row, kb))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}.") from error
    return tuple(aliases)


def write_aliases(path: Path, aliases: Iterable[UserAlias]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([_COLUMNS, *map(astuple, aliases)])


def actor_id(written: str, kb: KnowledgeBase) -> str:
    """From a QID or its address. The InputError for a bad one is a clause that names no row."""
    qid = re.sub(r".*[/:]", "", written).upper()
    if not (qid in kb and kb[qid].is_actor):
        raise InputError(f"{qid} is no actor in the knowledge base; add it with `detente kb`")
    return qid


def _parse(row: dict[str, str], kb: KnowledgeBase) -> UserAlias:
    name, address, start, end = (row.get(column, "") for column in _COLUMNS)
    if not name_key(name):
        raise InputError("the name is empty")
    qid = actor_id(address, kb) if address else None
    first, last = (parse_date(day) if day else None for day in (start, end))
    return UserAlias(tidy(name), qid, first, last)
