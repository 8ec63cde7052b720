"""JSON Lines: one object a line."""

from collections.abc import Iterator
from pathlib import Path

import orjson

from detente.news.columns import match_columns
from detente.news.files import numbered_lines
from detente.news.rows import BadRow, RawRow


def read_jsonl(path: Path, *, limit: int) -> Iterator[RawRow | BadRow]:
    """The rows of a JSON Lines file."""
    source = str(path)
    for number, line in numbered_lines(path, limit=limit):
        if line is None:
            yield BadRow.too_long(source, number, limit)
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            if not line.isspace():
                yield BadRow(source, number, f"it is not one whole JSON object ({error.msg})")
            continue
        if isinstance(record, dict):
            columns = match_columns(tuple(record))
            yield RawRow(number, {part: record[key] for part, key in columns if record[key]})
        else:
            yield BadRow(source, number, "it is not a JSON object")
