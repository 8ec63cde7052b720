"""Whose words each part of a paragraph is, to any depth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from detente.extraction.beliefs.clauses import Modality, is_predicate, lemma, mood_of
from detente.extraction.beliefs.names import Names
from detente.extraction.beliefs.paragraphs import Paragraph
from detente.extraction.beliefs.reading import Reader, Reading
from detente.extraction.beliefs.rules import quotations
from detente.extraction.cue_words import CUE_WORDS
from detente.private_states import UNNAMED, Attribution, Span, Voice

if TYPE_CHECKING:
    from spacy.tokens import Token

# Fewer words between quotation marks are a title or a phrase held at arm's length.
_FEWEST_QUOTED_WORDS = 4


class Attitude(Enum):
    """How a source stands to the words that are credited to it."""

    SAYS = auto()
    SUSPECTS = auto()
    DOUBTS = auto()
    DENIES = auto()
    UNKNOWN = auto()
    """The words are not the author's, but the cue does not show that the source holds them."""
    NONE = auto()
    """They are wished for or asked, or were never said: "he did not say that she lied"."""


@dataclass(frozen=True, kw_only=True)
class Scope:
    """One source's words."""

    voices: tuple[Voice, ...]
    """From the author inwards; the last is the source."""
    speakers: tuple[Voice, ...]
    """The same for whoever "I" is here, who changes only inside quotation marks."""
    attitude: Attitude
    tokens: frozenset[int]
    reading: Reading
    credits: tuple[Span, ...] = ()
    """The sources and cues that lead here, which evidence must show."""


def find_scopes(names: Names, reader: Reader) -> dict[int, Scope]:
    """The innermost scope of each token, by its number."""
    paragraph = names.paragraph
    whole = Scope(
        voices=paragraph.turn.voices,
        speakers=paragraph.turn.voices,
        attitude=Attitude.SAYS,
        tokens=frozenset(token.i for token in paragraph.parse),
        reading=reader.read(paragraph, (Span(0, len(paragraph.text)),)),
    )
    innermost: dict[int, Scope] = {}
    waiting = [whole]
    while waiting:
        scope = waiting.pop()
        innermost |= dict.fromkeys(scope.tokens, scope)
        waiting += _inner_scopes(scope, names, reader)
    return innermost


def _inner_scopes(outer: Scope, names: Names, reader: Reader) -> Iterator[Scope]:
    paragraph, left = names.paragraph, set(outer.tokens)
    quoted = quotations(paragraph.text)
    for attribution in outer.reading.attributions:
        source, cue, content = attribution
        tokens = _numbers(paragraph, *content) & left - _numbers(paragraph, cue)
        if not tokens or tokens == outer.tokens:
            continue
        left -= tokens | _numbers(paragraph, cue)
        voices = voices_with(source, outer, names)
        is_verbatim = any(
            not quotation.holds(cue.start) and 2 * quotation.overlap(piece) > len(range(*piece))
            for quotation in quoted
            for piece in content
        )
        yield Scope(
            voices=voices,
            speakers=voices if is_verbatim else outer.speakers,
            attitude=_within(outer.attitude, _attitude(attribution, paragraph, outer, is_verbatim)),
            tokens=tokens,
            reading=reader.read(paragraph, tuple(_unquoted(piece, paragraph) for piece in content)),
            credits=(*outer.credits, cue, source or cue),
        )
    if outer.credits:
        return
    # What is in quotation marks is not the author's, even where no speaker was found for it.
    for quotation in quoted:
        tokens = _numbers(paragraph, quotation) & left
        if sum(not paragraph.parse[i].is_punct for i in tokens) >= _FEWEST_QUOTED_WORDS:
            voices, reading = (*outer.voices, UNNAMED), outer.reading._replace(attributions=[])
            yield replace(
                outer,
                voices=voices,
                speakers=voices,
                tokens=tokens,
                reading=reading,
                credits=(quotation,),
            )


def voices_with(source: Span | None, scope: Scope, names: Names) -> tuple[Voice, ...]:
    """The chain that ends in a source who is named inside this scope."""
    paragraph = names.paragraph
    if source and source.of(paragraph.text).lower() in CUE_WORDS[paragraph.lang].first_person:
        is_innermost = scope.speakers == scope.voices
        return scope.voices if is_innermost else (*scope.voices, scope.speakers[-1])
    return (*scope.voices, names.voice(source) if source else UNNAMED)


def _unquoted(piece: Span, paragraph: Paragraph) -> Span:
    """Inside quotation marks the tagger would see only content, and no further source."""
    words = piece.of(paragraph.text)
    if not words.startswith(("“", '"', "«")):
        return piece
    return Span(piece.start + 1, piece.start + len(words.rstrip(',”"»')))


def _numbers(paragraph: Paragraph, *spans: Span) -> frozenset[int]:
    return frozenset(token.i for token in paragraph.tokens_in(*spans))


def _attitude(
    attribution: Attribution, paragraph: Paragraph, outer: Scope, is_verbatim: bool
) -> Attitude:
    cues, words = CUE_WORDS[paragraph.lang], paragraph.tokens_in(attribution.cue)
    if attribution.cue.of(paragraph.text).lower() in cues.according_to | cues.hearsay:
        return Attitude.SAYS
    if not all(_is_real(verb, paragraph, outer) for verb in words if is_predicate(verb)):
        return Attitude.NONE
    lemmas = set(map(lemma, words))
    for verbs, attitude in (
        (cues.saying if is_verbatim else frozenset(), Attitude.SAYS),
        (cues.wishing, Attitude.NONE),
        (cues.denying, Attitude.DENIES),
        (cues.doubting, Attitude.DOUBTS),
        (cues.suspecting, Attitude.SUSPECTS),
        (cues.saying | cues.accusing, Attitude.SAYS),
    ):
        if lemmas & verbs:
            return attitude
    return Attitude.SAYS if is_verbatim else Attitude.UNKNOWN


def _is_real(cue: "Token", paragraph: Paragraph, outer: Scope) -> bool:
    """Not so in "did not say", "if he says" or "refused to say"."""
    mood = mood_of(cue, paragraph.lang, outer.tokens)
    is_unmet = mood.is_dependent and outer.reading.ratings.get(cue.i, 0) < 0
    return mood.modality is Modality.PLAIN and not mood.is_negated and not is_unmet


def _within(outer: Attitude, inner: Attitude) -> Attitude:
    """If she denies that he said it, nobody claims that he holds it."""
    return inner if outer in (Attitude.SAYS, Attitude.SUSPECTS) else Attitude.NONE
