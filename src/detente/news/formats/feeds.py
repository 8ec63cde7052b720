"""RSS and Atom."""

import io
from collections.abc import Iterator
from pathlib import Path
from xml.sax import SAXException

from detente.news.files import whole_bytes
from detente.news.rows import BadRow, RawRow, Reading


def read_feed(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    import feedparser

    # As a stream, since feedparser takes a string or bytes for an address or a file's name.
    feed = feedparser.parse(io.BytesIO(whole_bytes(path, megabytes=how.largest_document_mb)))
    for number, entry in enumerate(feed.entries, 1):
        contents = [content.get("value") for content in entry.get("content", ())]
        values = {
            "title": entry.get("title"),
            "text": next(filter(None, contents), entry.get("summary")),
            # As written, since feedparser's own reading is in UTC and knows no Portuguese.
            "date": entry.get("published") or dict(entry).get("updated"),
            "url": entry.get("link"),
            "lang": feed.feed.get("language"),
        }
        yield how.within_limit(RawRow(number, {k: v for k, v in values.items() if v}))
    if isinstance(feed.get("bozo_exception"), SAXException):
        yield BadRow(0, "it is not well-formed XML, so some of its entries may be missing")
