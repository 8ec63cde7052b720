"""XML as a stream of events that know where in the file they are, read with no entities."""

import re
from typing import NamedTuple
from xml.parsers import expat

from detente.errors import InputError
from detente.news.files import first_bytes, whole_text
from detente.news.sources import Source
from detente.private_states import Span
from detente.settings import Settings

_PROLOGUE = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*>)*+", re.DOTALL)
_ROOT = "detente-root"


class Opening(NamedTuple):
    tag: str
    attributes: dict[str, str]
    offset: int


class Closing(NamedTuple):
    tag: str


class Characters(NamedTuple):
    text: str
    span: Span
    """Longer than `text` for an escape such as `&amp;`."""


Event = Opening | Closing | Characters


class Markup(NamedTuple):
    name: str
    raw: str
    events: list[Event]

    @property
    def root(self) -> str:
        return next((event.tag for event in self.events if isinstance(event, Opening)), "")


def read_markup(source: Source, *, settings: Settings) -> Markup:
    """Tags come in lower case. Several `<post>` elements with no root around them are fine."""
    limit = settings.max_xml_mb * 2**20
    if len(first_bytes(source.path, limit + 1)) > limit:
        raise InputError(
            f"{source.name} holds more than {settings.max_xml_mb} MB of XML; "
            "split it, or raise DETENTE_MAX_XML_MB."
        )
    raw = whole_text(source.path, megabytes=settings.max_xml_mb)
    try:
        return Markup(source.name, raw, _Parser(source.name, raw, settings.max_xml_depth).parse())
    except UnicodeEncodeError as error:
        raise InputError(f"{source.name} mixes encodings; save it as UTF-8.") from error
    except expat.ExpatError as error:
        raise InputError(
            f"{source.name}, line {error.lineno}: the XML is malformed "
            f"({expat.ErrorString(error.code)}); close every tag, and write & as &amp; "
            "and < as &lt; in text."
        ) from error


class _Parser:
    def __init__(self, name: str, raw: str, deepest: int) -> None:
        self._name, self._raw, self._deepest = name, raw, deepest
        prologue = _PROLOGUE.match(raw)
        cut = prologue.end() if prologue else 0
        # A DOCTYPE with declarations of its own must stay outside the root, to be understood.
        root = ("", "") if raw.startswith("<!DOCTYPE", cut) else (f"<{_ROOT}>", f"</{_ROOT}>")
        self._bytes = f"{raw[:cut]}{root[0]}{raw[cut:]}{root[1]}".encode()
        self._bytes_seen, self._offset = 0, -len(root[0])
        self._depth, self._is_cdata = 0, False
        self._events: list[Event] = []

    def parse(self) -> list[Event]:
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self._toggle_cdata
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        parser.Parse(self._bytes, True)
        return self._events

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag != _ROOT:
            self._depth += 1
            self._events.append(Opening(tag.lower(), attributes, self._here()))
        if self._depth > self._deepest:
            raise self._refusal(
                f"elements are nested more than {self._deepest} deep; "
                "flatten them, or raise DETENTE_MAX_XML_DEPTH"
            )

    def _close(self, tag: str) -> None:
        if tag != _ROOT:
            self._depth -= 1
            self._events.append(Closing(tag.lower()))

    def _characters(self, text: str) -> None:
        start = self._here()
        is_escape = self._raw[start] == "&" and not self._is_cdata
        end = self._raw.index(";", start) + 1 if is_escape else start + len(text)
        self._events.append(Characters(text, Span(start, end)))

    def _toggle_cdata(self) -> None:
        self._is_cdata = not self._is_cdata

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._refusal(
            f"it has an entity of its own, {name[:40]!r}, which could expand without limit or "
            "read other files; write the text out in full"
        )

    def _here(self) -> int:
        """Expat counts bytes, and everyone else characters."""
        seen, self._bytes_seen = self._bytes_seen, self._expat.CurrentByteIndex
        self._offset += len(self._bytes[seen : self._bytes_seen].decode())
        return self._offset

    def _refusal(self, why: str) -> InputError:
        return InputError(f"{self._name}, line {self._expat.CurrentLineNumber}: {why}.")
