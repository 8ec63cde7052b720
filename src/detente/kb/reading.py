"""Streaming Wikidata's entity JSON out of a file, in any of the shapes that it comes in."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import orjson
from xopen import xopen

from detente.errors import InputError
from detente.kb.entity import Entity
from detente.kb.wikibase import Record, from_record

# For one line, or for a whole file that does not have an entity a line.
MAX_DOCUMENT_CHARACTERS = 200_000_000
MAX_WHOLE_FILE_BYTES = 2_000_000_000

Sieve = Callable[[str], object]
Lines = Iterator[tuple[int, str]]

_OTHER_TYPES = ("property", "lexeme", "mediainfo")


def read_entities(path: Path) -> Iterator[Entity]:
    """The items in JSON Lines, a dump, an API reply or one entity's JSON, compressed or not."""
    if path.is_file() and path.stat().st_size > MAX_WHOLE_FILE_BYTES:
        raise InputError(
            f"{path} is over {MAX_WHOLE_FILE_BYTES:,} bytes, too big to load whole; "
            "choose from it with `detente kb add --country`."
        )
    found = False
    for entity in scan_entities(path):
        found = True
        yield entity
    if not found:
        raise InputError(f"{path} holds no entities; give a file of Wikidata's entity JSON.")


def scan_entities(path: Path, *, sieve: Sieve = bool) -> Iterator[Entity]:
    """The same from a file of any size. `sieve` may spare the parsing of a line, given its text."""
    for line, record in _records(path, sieve):
        try:
            yield from_record(record)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None


@contextmanager
def reporting_read_errors(path: Path) -> Iterator[None]:
    """For the reading of a UTF-8 file that may be compressed."""
    try:
        yield
    except InputError:
        raise
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it again as UTF-8.") from None
    except Exception as error:  # Each decompressor has an exception of its own.
        cause = getattr(error, "strerror", None) or "it is cut short or damaged"
        raise InputError(f"Cannot read {path}: {cause}.") from error


def _records(path: Path, sieve: Sieve) -> Iterator[tuple[int, Record]]:
    with reporting_read_errors(path), xopen(path, "rt", encoding="utf-8-sig", threads=0) as file:
        for line, document in _documents(file, path, sieve):
            for record in _unwrap(document):
                if not isinstance(record, dict):
                    raise InputError(f"{path}, line {line}: this is not a Wikidata entity.")
                if record.get("type") not in _OTHER_TYPES and "missing" not in record:
                    yield line, record


def _documents(file: IO[str], path: Path, sieve: Sieve) -> Iterator[tuple[int, Any]]:
    lines = enumerate(iter(lambda: file.readline(MAX_DOCUMENT_CHARACTERS), ""), start=1)
    content: Lines = ((number, text) for number, line in lines if (text := line.strip()))
    head = list(itertools.islice(content, 2))
    content = itertools.chain(head, content)
    first = next((text for _, text in head if text != "["), "{}")
    if first.startswith("{") and first.endswith(("}", "},")):
        yield from _one_a_line(content, path, sieve)
    else:
        yield 1, _whole(content, path)


def _one_a_line(lines: Lines, path: Path, sieve: Sieve) -> Iterator[tuple[int, Any]]:
    in_array = False
    for number, text in lines:
        if text in ("[", "]"):
            in_array = text == "["
        elif sieve(text):
            yield number, _parse(text.removesuffix(","), path, first_line=number)
    if in_array:
        raise InputError(f"{path} is cut short, as it lacks its closing ]; get a whole copy of it.")


def _whole(lines: Lines, path: Path) -> Any:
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


def _unwrap(document: Any) -> list[Any]:
    if isinstance(document, dict) and isinstance(document.get("entities"), dict):
        return list(document["entities"].values())
    return document if isinstance(document, list) else [document]
