"""Where each name begins and ends: the knowledge base's matches, widened by what adjoins them.

A match is often only a piece of another name: "Pedro Costa" is not "Costa", and "Michael
Jordan" is not a country. So capitalised neighbours join a match, and so does whatever spaCy's
model puts in one entity with it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detente.extraction.mentions.gazetteer import Hit, Sort
from detente.extraction.mentions.lexicon import (
    CALENDAR,
    FUNCTION_WORDS,
    PARTICLES,
    STATE_WORDS,
    TITLES,
)
from detente.extraction.mentions.sentences import Sentence
from detente.extraction.mentions.stand_ins import may_be_actor
from detente.news.words import ordinary_words
from detente.text import fold, name_key

_CAPITALISED = re.compile(r"(?<![\w'’])[^\W\d_a-zß-ÿ]\w*(?:['’][A-Z]\w+)?")
# "President May", "Britain's May".
_INTRODUCTIONS = TITLES | {"s"}
# Only a person does these, and none of them is also a noun.
_SPEAKS = re.compile(
    r" (says|accuses|condemns|critici[sz]es|defends|denounces|endorses|rejects|tells|urges|warns)\b"
)
_PEOPLE = {"PER", "PERSON"}


class Guess(NamedTuple):
    """An entity according to spaCy's statistical model."""

    start: int
    end: int
    label: str


class Name(NamedTuple):
    start: int
    end: int


class _Piece(NamedTuple):
    start: int
    end: int
    key: str
    sort: Sort | None
    """None for a capitalised word that the knowledge base lacks."""

    @property
    def is_whole_name(self) -> bool:
        return self.sort in (Sort.PERSON, Sort.BODY)

    @property
    def is_title(self) -> bool:
        return not self.is_whole_name and self.key in TITLES


def find_names(sentence: Sentence, lang: str, guesses: Sequence[Guess] = ()) -> list[Name]:
    """The names of actors in a sentence, those of unknown people included."""
    return _names(list(_pieces(sentence)), sentence.plain, lang, guesses)


def depends_on_guesses(sentence: Sentence, lang: str) -> bool:
    """Whether spaCy's model, which costs as much as fifty scans, could change the names."""
    pieces, text = list(_pieces(sentence)), sentence.plain
    extremes = (
        [Guess(0, len(text), "PERSON")],
        [Guess(piece.start, piece.end, "PERSON") for piece in pieces],
    )
    unaided = _names(pieces, text, lang, ())
    return any(_names(pieces, text, lang, guesses) != unaided for guesses in extremes)


def _names(pieces: list[_Piece], text: str, lang: str, guesses: Sequence[Guess]) -> list[Name]:
    runs: list[list[_Piece]] = []
    for piece in pieces:
        if runs and _continues(runs[-1][-1], piece, text, lang, guesses):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [Name(run[0].start, run[-1].end) for run in runs if _is_actor(run, text, lang, guesses)]


def _pieces(sentence: Sentence) -> Iterator[_Piece]:
    text, position = sentence.plain, 0
    for start, end, sort in (*sentence.hits, (len(text), len(text), None)):
        for word in _CAPITALISED.finditer(text, position, start):
            if fold(word[0]) not in FUNCTION_WORDS or text.startswith(".", word.end()):
                yield _Piece(*word.span(), fold(word[0]), None)
        if sort is not None:
            yield _Piece(start, end, name_key(text[start:end]), sort)
        position = end


def _continues(left: _Piece, right: _Piece, text: str, lang: str, guesses: Sequence[Guess]) -> bool:
    """Whether two neighbouring pieces belong to one name."""
    if _stand_apart(left, right):
        return False
    gap = text[left.end : right.start]
    labels = {g.label for g in guesses if g.start <= left.start and right.end <= g.end}
    one_entity = bool(labels)
    if gap == " " or (gap == ". " and len(left.key) == 1):
        if right.sort is Sort.PERSON:
            return left.sort is Sort.PART and (one_entity or not _is_ordinary(left, text, lang))
        if left.sort is Sort.BODY and not one_entity:
            # "China Mobile" is one name, and "Ukraine Petro Doe" two.
            return not any(g.start == right.start and g.label in _PEOPLE for g in guesses)
        return one_entity or not (left.sort is None and _is_ordinary(left, text, lang))
    if Sort.BODY in (left.sort, right.sort) and (gap == "-" or (left.sort and right.sort)):
        return False
    links = name_key(gap).split()
    is_link = gap == "-" or (bool(links) and set(links) <= PARTICLES and links != ["e"])
    if not is_link or right.sort is Sort.PERSON or _is_organ(left):
        return False
    # The model often runs a name into the next phrase, so it joins only a person or a lone word.
    if right.sort is Sort.PART and left.sort is None and _is_ordinary(left, text, lang):
        return False
    return bool(labels & _PEOPLE) or (bool(labels) and " " not in left.key)


def _stand_apart(left: _Piece, right: _Piece) -> bool:
    return (
        left.is_title
        or (Sort.DEMONYM in (left.sort, right.sort) and left.sort is not None)
        or (left.is_whole_name and right.is_whole_name)
        # "Larry King" ends in a title, but "U.S. President" and "Obama Administration" are two.
        or (_is_organ(right) and not (right.sort is Sort.PART and left.sort is Sort.PART))
    )


def _is_organ(piece: _Piece) -> bool:
    return piece.is_title or (not piece.is_whole_name and piece.key in STATE_WORDS)


def _is_ordinary(piece: _Piece, text: str, lang: str) -> bool:
    """Whether the piece is a plain word that has a capital only for opening a clause."""
    before = text[: piece.start].rstrip()
    opens = not before or not (before[-1].isalnum() or before[-1] == ",")
    return opens and text[piece.start : piece.end].lower() in ordinary_words(lang)


def _is_actor(run: list[_Piece], text: str, lang: str, guesses: Sequence[Guess]) -> bool:
    start, end = run[0].start, run[-1].end
    labels = {g.label for g in guesses if g.start < end and start < g.end}
    if len(run) > 1:
        return bool(labels & _PEOPLE) or any(piece.sort is Sort.PART for piece in run)
    (piece,) = run
    if piece.is_title:
        return False
    if piece.sort in (Sort.DEMONYM, Sort.CAPITAL):
        return may_be_actor(Hit(start, end, piece.sort), text, lang)
    if piece.sort is Sort.PART:
        return _is_short_name(piece, text, lang, labels)
    if piece.is_whole_name:
        # "Chega" may open a sentence as a party or as a verb.
        return bool(labels) or text[start:end].isupper() or not _is_ordinary(piece, text, lang)
    is_plain = text[start:end].isupper() or piece.key in CALENDAR or _is_ordinary(piece, text, lang)
    return bool(labels & _PEOPLE) and piece.key.isalpha() and not is_plain


def _is_short_name(piece: _Piece, text: str, lang: str, labels: set[str]) -> bool:
    if _INTRODUCTIONS.intersection(fold(text[: piece.start]).split()[-1:]):
        return True
    # English gives capitals to "Key" and "Justice" far more often than it means the people.
    if lang == "en" and (piece.key in ordinary_words(lang) or piece.key in CALENDAR):
        return bool(labels & _PEOPLE or _SPEAKS.match(text, piece.end))
    return True
