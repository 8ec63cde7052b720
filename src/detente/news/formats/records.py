"""JSON: one object a line, or one document, in which a service may have wrapped its articles."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import orjson

from detente.errors import InputError
from detente.news.files import numbered_lines, whole_text
from detente.news.rows import BadRow, RawRow, Reading


def read_lines(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    for number, line in numbered_lines(path, limit=how.longest_row):
        if line is None:
            yield BadRow.too_long(number, how.longest_row)
            continue
        try:
            value = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            if not line.isspace():
                yield BadRow(number, f"it is not one whole JSON object ({error.msg})")
            continue
        for record in _articles_in(value, how):
            yield _row(number, record, how)


def read_document(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    try:
        value = orjson.loads(whole_text(path, megabytes=how.largest_document_mb))
    except orjson.JSONDecodeError as error:
        raise InputError(f"{path} is not valid JSON on line {error.lineno}: {error.msg}.") from None
    for number, record in enumerate(_articles_in(value, how), 1):
        yield how.within_limit(_row(number, record, how))


def is_one_object(line: str | None) -> bool:
    with suppress(orjson.JSONDecodeError):
        return isinstance(orjson.loads(line or ""), dict)
    return False


def _articles_in(value: object, how: Reading) -> list[object]:
    """The list under "articles", "response.docs" or the like, or else the value itself."""
    return value if isinstance(value, list) else _wrapped(value, how) or [value]


def _wrapped(value: object, how: Reading) -> list[object]:
    if not isinstance(value, dict) or how.has_title(value):
        return []
    for inner in value.values():
        is_list = isinstance(inner, list)
        if is_list and any(isinstance(each, dict) and how.has_title(each) for each in inner):
            return list(inner)
        if deeper := _wrapped(inner, how):
            return deeper
    return []


def _row(number: int, record: object, how: Reading) -> RawRow | BadRow:
    if isinstance(record, dict):
        return RawRow(number, how.parts_of(record))
    return BadRow(number, "it is not a JSON object")
