"""Streaming Wikidata's entity JSON out of a file, in any of the shapes that it comes in."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import orjson
from xopen import xopen

from detente.errors import InputError
from detente.kb.entity import Entity
from detente.kb.wikibase import Record, from_record

# For one line, or for a whole file that does not have an entity a line.
MAX_DOCUMENT_CHARACTERS = 200_000_000


def read_entities(path: Path) -> Iterator[Entity]:
    """The items in JSON Lines, a dump, an API reply or one entity's JSON, compressed or not."""
    for line, record in read_records(path):
        yield parse_record(record, path, line)


def parse_record(record: Record, path: Path, line: int) -> Entity:
    try:
        return from_record(record)
    except InputError as error:
        raise InputError(f"{path}, line {line}: {error}") from None


def read_records(path: Path) -> Iterator[tuple[int, Record]]:
    """Each item's JSON with its line number, leaving out properties and missing ids."""
    found = False
    try:
        with xopen(path, "rt", encoding="utf-8-sig", threads=0) as file:
            for line, document in _documents(file, path):
                for record in _records(document):
                    if not isinstance(record, dict):
                        raise InputError(f"{path}, line {line}: this is not a Wikidata entity.")
                    if record.get("type", "item") == "item" and "missing" not in record:
                        found = True
                        yield line, record
    except InputError:
        raise
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as JSON in UTF-8.") from None
    except Exception as error:  # Each decompressor has an exception of its own.
        cause = getattr(error, "strerror", None) or "it is cut short or damaged"
        raise InputError(f"Cannot read {path}: {cause}.") from error
    if not found:
        raise InputError(f"{path} holds no entities; give a file of Wikidata's entity JSON.")


def _documents(file: IO[str], path: Path) -> Iterator[tuple[int, Any]]:
    lines = enumerate(iter(lambda: file.readline(MAX_DOCUMENT_CHARACTERS), ""), start=1)
    content = ((number, text) for number, line in lines if (text := line.strip()))
    head = list(itertools.islice(content, 2))
    is_array = bool(head) and head[0][1] == "["
    content = itertools.chain(head, content)
    if all(text.startswith("{") and text.endswith(("}", "},")) for _, text in head[is_array:][:1]):
        yield from _one_a_line(content, path, is_array=is_array)
    else:
        yield 1, _whole(content, path)


def _one_a_line(
    lines: Iterator[tuple[int, str]], path: Path, *, is_array: bool
) -> Iterator[tuple[int, Any]]:
    text = ""
    for number, text in lines:
        if text not in ("[", "]"):
            yield number, _parse(text.removesuffix(","), path, first_line=number)
    if is_array and text != "]":
        raise InputError(f"{path} is cut short, as it lacks its closing ]; get a whole copy of it.")


def _whole(lines: Iterator[tuple[int, str]], path: Path) -> Any:
    parts, size, previous = [], 0, 1
    for number, text in lines:
        size += len(text)
        if size >= MAX_DOCUMENT_CHARACTERS:
            raise InputError(f"{path} is too big to read at once; save it with one entity a line.")
        parts.append("\n" * (number - previous) + text)
        previous = number
    return _parse("".join(parts), path, first_line=1)


def _parse(text: str, path: Path, *, first_line: int) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {first_line + error.lineno - 1}: this is not valid JSON ({error.msg}); "
            "a knowledge base is Wikidata's entity JSON."
        ) from None


def _records(document: Any) -> list[Any]:
    if isinstance(document, dict) and isinstance(document.get("entities"), dict):
        return list(document["entities"].values())
    return document if isinstance(document, list) else [document]
