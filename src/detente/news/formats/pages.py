"""Web pages: saved as HTML, crawled into WARC, or reduced to text in WET."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xopen import xopen

from detente.errors import InputError
from detente.news.files import whole_bytes
from detente.news.rows import BadRow, RawRow, Reading

_SENTENCE_END = re.compile(r"[.!?][\"”»’]?\s*$")


def read_page(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    html = whole_bytes(path, megabytes=how.largest_document_mb)
    if len(html) > how.longest_row:
        yield BadRow.too_long(0, how.longest_row)
    else:
        yield RawRow(0, _article(html, None))


def read_crawl(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    from warcio import ArchiveIterator

    number = 0
    try:
        with xopen(path, "rb", threads=0) as file:
            for number, record in enumerate(ArchiveIterator(file), 1):
                if record.rec_type == "conversion" or _is_page(record):
                    yield _crawled(number, record, how.longest_row)
    except Exception as error:  # warcio and each decompressor have error classes of their own.
        raise InputError(f"{path} cannot be read past record {number}: {error}.") from error


def _is_page(record: Any) -> bool:
    if record.rec_type != "response" or not record.http_headers:
        return False
    is_html = "html" in record.http_headers.get_header("content-type", "").lower()
    return is_html and record.http_headers.get_statuscode() == "200"


def _crawled(number: int, record: Any, limit: int) -> RawRow | BadRow:
    content, header = record.content_stream().read(limit + 1), record.rec_headers.get_header
    if len(content) > limit:
        return BadRow.too_long(number, limit)
    url = header("WARC-Target-URI")
    if record.rec_type == "conversion":
        title, *lines = content.decode(errors="replace").split("\n")
        # WET keeps the menus, and in them the headlines of other days.
        values = {"title": title, "text": "\n".join(filter(_SENTENCE_END.search, lines))}
    else:
        values = _article(content, url)
    return RawRow(number, values | {"url": url, "captured": header("WARC-Date")})


def _article(html: bytes, url: str | None) -> dict[str, Any]:
    import trafilatura

    page: Any = trafilatura.bare_extraction(
        html,
        url=url,
        with_metadata=True,
        include_comments=False,
        favor_precision=True,
        # A wider search takes a copyright year or an event's day for the day of publication.
        date_extraction_params={"extensive_search": False, "original_date": True},
    ) or trafilatura.extract_metadata(html, url, extensive=False)
    body = (page.text or "").removeprefix(page.title or "")
    return {"title": page.title, "text": body, "date": page.date, "url": page.url}
