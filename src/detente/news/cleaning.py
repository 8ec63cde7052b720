"""From the raw values of a row to an `Article`."""

import datetime
import re
import unicodedata
from functools import lru_cache

from ftfy import fix_encoding
from ftfy.fixes import remove_terminal_escapes, unescape_html

from detente.errors import InputError
from detente.news.dates import DateOrder, parse_date
from detente.news.languages import detect_language, language_code
from detente.news.urls import Address, date_in, outlet_of, parse_address
from detente.news.wires import untagged
from detente.records import HEADLINE_DIGITS, Article
from detente.text import digest

# Only these, since wire copy has angle brackets of its own, as in <AAPL.O>.
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|ul|ol|h[1-6]|blockquote)(?:\s[^<>]*)?/?>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|font|img)(?:\s[^<>]*)?/?>")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]")
# How "Ã©" and its like start. Archives are full of them, but ftfy is too slow for every row.
_MOJIBAKE = re.compile("[Â-Åâ][^!-~]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_ASCII_MARK = re.compile("[‘’‚‛“”„‟«»‹›´ʼ–—]")
# NewsAPI ends a body in mid-sentence, and half a sentence can say the opposite of the whole.
_CUT_SHORT = re.compile(r" ?[^.!?]{0,400}\[\+\d+ chars\]$")
_NO_ADDRESS = Address()


def make_article(
    *,
    title: object,
    text: object = None,
    date: object = None,
    url: object = None,
    outlet: object = None,
    country: object = None,
    lang: object = None,
    captured: object = None,
    date_order: DateOrder | None = None,
) -> Article:
    """Clean one row's values. The InputError for a bad one is a clause that names no row."""
    headline = _clean(title, "title")
    words, revision = untagged(headline)
    essence = _essence(words)
    if not essence:
        raise InputError("it has no title")
    body = _clean(text, "text", keep_lines=True) if text else ""
    if body.endswith(" chars]"):
        body = _CUT_SHORT.sub("", body)
    address = parse_address(url.strip()) if isinstance(url, str) else _NO_ADDRESS
    if captured and not address.captured:
        address = address._replace(captured=parse_date(str(captured)))
    day, is_capture = _choose_date(parse_date(str(date), date_order) if date else None, address)
    story = digest(essence)[:HEADLINE_DIGITS] + (
        digest(_essence(body))[HEADLINE_DIGITS:] if body else ""
    )
    publisher_url = address.original or address.url
    return Article(
        id=digest(story, day),
        story=story,
        title=headline,
        text=body,
        lang=language_code(str(lang or "")) or detect_language(headline, body),
        date=day,
        date_is_capture=is_capture,
        url=address.url,
        original_url=address.original,
        outlet=(_label(outlet) if outlet else None)
        or (outlet_of(publisher_url) if publisher_url else None),
        country=_label(country) if country else None,
        revision=revision,
    )


def _choose_date(
    stated: datetime.date | None, address: Address
) -> tuple[datetime.date | None, bool]:
    """The best day, and whether it is only a capture. Nothing is published after its capture."""
    captured = address.captured
    if stated and (captured is None or stated < captured):
        return stated, False
    published = date_in(address.original or address.url or "")
    if published and (captured is None or published <= captured):
        return published, False
    return captured, captured is not None


def _clean(value: object, part: str, *, keep_lines: bool = False) -> str:
    if not isinstance(value, str):
        value = _as_text(value, part)
    if "&" in value:
        value = unescape_html(unescape_html(value))  # Feeds often escape twice.
    if "<" in value:
        value = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", value))
    if not value.isascii():
        if _MOJIBAKE.search(value):
            value = fix_encoding(value)
        value = unicodedata.normalize("NFC", value)
    if not value.isprintable():
        if _SURROGATE.search(value):
            raise InputError(f"its {part} is in another encoding; save the file as UTF-8")
        value = _INVISIBLE.sub("", remove_terminal_escapes(value))
    if keep_lines:
        return "\n".join(" ".join(words) for words in map(str.split, value.splitlines()) if words)
    return " ".join(value.split())


def _as_text(value: object, part: str) -> str:
    if isinstance(value, list | dict | bool):
        raise InputError(f"its {part} is not text")
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    # Data frames write NaN, which differs from itself, for what is missing.
    return "" if value is None or value != value else str(value)


def _label(value: object) -> str | None:
    """An outlet or a country, which some services give as an object with a name."""
    if isinstance(value, dict):
        value = value.get("name")
    return _clean_label(value) if isinstance(value, str) else None


@lru_cache(maxsize=4_096)
def _clean_label(label: str) -> str | None:
    return _clean(label, "outlet or country") or None


def _essence(text: str) -> str:
    """What is left of clean text without case, spacing, quotes, dashes and colons."""
    if not text.isascii():
        text = _NOT_ASCII_MARK.sub("", text)
    return text.casefold().encode().translate(None, b" \n\"'`-:").decode()
