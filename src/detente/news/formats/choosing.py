"""Which reader a file needs, by how it starts, since names often lie or are missing."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from detente.errors import InputError
from detente.news.files import first_bytes, numbered_lines
from detente.news.formats import feeds, pages, parquet, records, tables, workbooks
from detente.news.rows import BadRow, RawRow, Reading

Reader = Callable[[Path, Reading], Iterator[RawRow | BadRow]]
"""All that a format needs. A file may be read more than once."""

_MAGIC: dict[bytes, Reader] = {
    b"PAR1": parquet.read_parquet,
    b"PK\3\4": workbooks.read_workbook,
    b"WARC/": pages.read_crawl,
}
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FEED = re.compile(rb"<(\w+:)?(rss|feed|RDF)[\s>]")
_PAGE = re.compile(rb"<(!doctype html|html|head)[\s>]", re.IGNORECASE)
_JSON = re.compile(r"\s*(\{|\[\s*(\{|\]|$))")
_SNIFFED_BYTES = 4_096


def choose_reader(path: Path, how: Reading) -> Reader:
    start = first_bytes(path, _SNIFFED_BYTES)
    for magic, reader in _MAGIC.items():
        if start.startswith(magic):
            return reader
    if start.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is in Office's old format or encrypted; save it as .xlsx or CSV.")
    markup = _as_markup(start)
    if markup.startswith(b"<") and (_FEED.search(markup) or _PAGE.search(markup)):
        return feeds.read_feed if _FEED.search(markup) else pages.read_page
    return _reader_of_text(path, how)


def is_other_markup(path: Path) -> bool:
    """Whether the file is XML that is neither a feed nor a web page."""
    markup = _as_markup(first_bytes(path, _SNIFFED_BYTES))
    is_news = _FEED.search(markup) or _PAGE.search(markup) or path.suffix in (".html", ".htm")
    return markup.startswith(b"<") and not is_news


def _as_markup(start: bytes) -> bytes:
    return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")  # In any encoding.


def _reader_of_text(path: Path, how: Reading) -> Reader:
    lines = (line for _, line in numbered_lines(path, limit=how.longest_row))
    first = next((line for line in lines if line is None or line.strip()), "")
    if first == "":
        raise InputError(f"{path} is empty.")
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    if suffixes & {".csv", ".tsv"}:
        return tables.read_table
    if suffixes & {".html", ".htm"}:
        return pages.read_page
    is_json = ".json" in suffixes if first is None else bool(_JSON.match(first))
    if is_json and ".jsonl" not in suffixes and not records.is_one_object(first):
        return records.read_document
    is_lines = is_json or suffixes & {".jsonl", ".ndjson", ".json"}
    return records.read_lines if is_lines else tables.read_table
