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
from detente.news.files import numbered_lines
from detente.text import name_key, tidy

_COLUMNS = ("name", "id", "from", "until")
_LONGEST_LINE = 10_000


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
    """Read a CSV with the columns name and id and, optionally, from and until."""
    lines = [line or "" for _, line in numbered_lines(path, limit=_LONGEST_LINE)]
    reader = csv.reader(lines, delimiter=max(",;\t", key="".join(lines[:9]).count))
    rows = ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
    lowered = ([cell.lower() for cell in row] for row in rows)
    header = next((row for row in lowered if {"name", "id"} <= set(row)), None)
    if header is None:
        raise InputError(f"{path} needs a header row with the columns name and id.")
    try:
        return tuple(_parse(dict(zip(header, row, strict=False)), kb) for row in rows)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}.") from error


def write_aliases(path: Path, aliases: Iterable[UserAlias]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([_COLUMNS, *map(astuple, aliases)])


def _parse(row: dict[str, str], kb: KnowledgeBase) -> UserAlias:
    name, address, start, end = (row.get(column, "") for column in _COLUMNS)
    qid = re.sub(r".*[/:]", "", address).upper()
    if not name_key(name):
        raise InputError("the name is empty")
    if qid and not (qid in kb and kb[qid].is_actor):
        raise InputError(f"{qid} is no actor in the knowledge base; add it with `detente kb`")
    first, last = (parse_date(day) if day else None for day in (start, end))
    return UserAlias(tidy(name), qid or None, first, last)
