"""A thread's `<post>` and `<quote>` elements, or newswire's `<DOC>`, as a `Document`."""

import datetime
import re
from array import array
from pathlib import PurePath
from typing import NamedTuple

from detente.errors import InputError
from detente.news.documents import Document, Post, Turn
from detente.news.languages import detect_language, language_code
from detente.news.threads.markup import Characters, Markup, Opening
from detente.private_states import UNNAMED, Span, Voice
from detente.records import Article
from detente.text import digest, tidy

_AUTHOR_ATTRIBUTES = {"post": ("author",), "quote": ("orig_author", "author")}
_BLOCKS = {*_AUTHOR_ATTRIBUTES, "headline", "text", "p", "br", "div", "li"}
_PROSE = {*_AUTHOR_ATTRIBUTES, "headline", "text"}
_WORD = re.compile(r"(\s*)(\S+)")
_ENDS_SENTENCE = frozenset('.!?:"”»')
_DOCUMENTS_AUTHOR = Voice(text="author")


class _Place(NamedTuple):
    """What holds inside an element."""

    voices: tuple[Voice, ...] = ()
    post: Post | None = None
    is_prose: bool = False


def read_thread(markup: Markup, *, lang: str | None = None) -> Document:
    name, title = PurePath(markup.name).name.partition(".")[0], ""
    places, writer = [_Place()], _Writer()
    for event in markup.events:
        if isinstance(event, Characters):
            writer.add(event, places[-1])
            continue
        if event.tag in _BLOCKS:
            written = writer.end_turn(places[-1])
            title = title or (written if event.tag == "headline" else "")
        if isinstance(event, Opening):
            name = event.attributes.get("id", name) if event.tag == "doc" else name
            places.append(_enter(event, places[-1], markup.raw))
        else:
            places.pop()
    if not writer.turns:
        raise InputError(
            f"{markup.name} is XML with no text in a <post> or <TEXT> element, and is no feed; "
            'give a thread as <post author="…">…</post> elements.'
        )
    text = "".join(writer.pieces)
    identity = digest(text, *(voice.text for turn in writer.turns for voice in turn.voices))
    article = Article(
        id=identity,
        story=identity,
        title="",
        text=text,
        lang=language_code(lang or "") or detect_language(title, text),
        date=next((turn.post.date for turn in writer.turns if turn.post), None),
    )
    return Document(
        article=article,
        name=name,
        title=title or name,
        text=text,
        turns=tuple(writer.turns),
        starts=writer.starts,
        ends=writer.ends,
    )


def _enter(element: Opening, outer: _Place, raw: str) -> _Place:
    if element.tag == "post":
        author, attributes = _author(element, raw), element.attributes
        post_id = attributes.get("id") or f"@{element.offset}"
        return _Place((author,), Post(post_id, author, _day(attributes.get("datetime", ""))), True)
    voices = outer.voices or (_DOCUMENTS_AUTHOR,)
    if element.tag == "quote":
        voices += (_author(element, raw),)
    return _Place(voices, outer.post, outer.is_prose or element.tag in _PROSE)


def _author(element: Opening, raw: str) -> Voice:
    for attribute in _AUTHOR_ATTRIBUTES[element.tag]:
        if name := tidy(element.attributes.get(attribute, "")):
            written = re.compile(rf"""\s{attribute}\s*=\s*(["'])(.*?)\1""", re.DOTALL)
            found = written.search(raw, element.offset)
            return Voice(text=name, span=Span(*found.span(2)) if found else None)
    return UNNAMED


def _day(written: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(written.strip()[:10])
    except ValueError:
        return None


class _Writer:
    """Gathers text with single spaces and a line for each paragraph, and where it all came from."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.turns: list[Turn] = []
        self.starts, self.ends = array("l"), array("l")
        self._pending: list[Characters] = []

    def add(self, characters: Characters, place: _Place) -> None:
        if place.is_prose:
            self._pending.append(characters)

    def end_turn(self, place: _Place) -> str:
        """Returns the turn's text."""
        pending, self._pending = self._pending, []
        origins = [origin for characters in pending for origin in _origins(characters)]
        start, first_piece = len(self.starts), len(self.pieces)
        for word in _WORD.finditer("".join(each.text for each in pending).rstrip()):
            if len(self.starts) > start:
                self._write(_gap(self.pieces[-1], word[1]), [origins[word.start()]])
            self._write(word[2], origins[word.start(2) : word.end()])
        if text := "".join(self.pieces[first_piece:]):
            self.turns.append(Turn(Span(start, len(self.starts)), place.voices, place.post))
            self._write("\n", [Span(self.ends[-1], self.ends[-1])])
        return text

    def _write(self, text: str, origins: list[Span]) -> None:
        self.pieces.append(text)
        self.starts.extend(origin.start for origin in origins)
        self.ends.extend(origin.end for origin in origins)


def _origins(characters: Characters) -> list[Span]:
    if len(characters.text) == 1:
        return [characters.span]
    return [Span(offset, offset + 1) for offset in range(*characters.span)]


def _gap(word_before: str, space: str) -> str:
    """A single line break inside a sentence is only wrapping."""
    breaks = space.count("\n")
    return "\n" if breaks > 1 or (breaks and word_before[-1] in _ENDS_SENTENCE) else " "
