"""Attributions and ratings from cue words and the parse, in English and Portuguese."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from detente.extraction.beliefs.clauses import (
    OBJECTS,
    Modality,
    Mood,
    children,
    is_predicate,
    lemma,
    mood_of,
    subject_of,
)
from detente.extraction.beliefs.paragraphs import Paragraph, extent
from detente.extraction.beliefs.reading import Reading
from detente.extraction.cue_words import CUE_WORDS, CueWords
from detente.private_states import Attribution, Span

if TYPE_CHECKING:
    from spacy.tokens import Token

_QUOTATION = re.compile(r'“[^“”]*”?|«[^«»]*»?|(?<![\w.,!?])"[^"]*"?')
_RATINGS = {Modality.PLAIN: 2.5, Modality.HEDGED: -1, Modality.FUTURE: -2, Modality.UNREAL: -2}


class RuleReader:
    def read(self, paragraph: Paragraph, pieces: tuple[Span, ...]) -> Reading:
        tokens = paragraph.tokens_in(*pieces)
        within = frozenset(token.i for token in tokens)
        ratings = {
            t.i: _rate(mood_of(t, paragraph.lang, within)) for t in tokens if is_predicate(t)
        }
        return Reading(attribute(paragraph, pieces), ratings)


def quotations(text: str) -> list[Span]:
    """One that is never closed runs to the end, as it does when it goes on in a new paragraph."""
    return [Span(*found.span()) for found in _QUOTATION.finditer(text)]


def attribute(paragraph: Paragraph, pieces: tuple[Span, ...]) -> list[Attribution]:
    tokens, cues = paragraph.tokens_in(*pieces), CUE_WORDS[paragraph.lang]
    within = {token.i for token in tokens}
    found = []
    for token in tokens:
        for source, cue, words in (*_by_verb(token, paragraph, cues), *_by_phrase(token, cues)):
            credit = [word for word in (source.subtree if source else ()) if word.i in within]
            content = {word.i for word in words} & within - {w.i for w in (*credit, *cue)}
            if runs := _runs(paragraph, content):
                named = extent(_name_of(source, within)) if source and source.i in within else None
                found.append(Attribution(named, extent(cue), runs))
    # The longest first, so that of two which hold each other's cue one is kept.
    found.sort(key=lambda each: -sum(piece.end - piece.start for piece in each.content))
    outermost: list[Attribution] = []
    for each in found:
        if not any(piece.overlap(each.cue) for outer in outermost for piece in outer.content):
            outermost.append(each)
    return sorted(outermost, key=lambda each: each.cue)


_Parts = tuple["Token | None", list["Token"], list["Token"]]
"""The head of the source, the cue, and the content."""


def _by_verb(verb: "Token", paragraph: Paragraph, cues: CueWords) -> Iterator[_Parts]:
    word = lemma(verb)
    lists = (cues.saying, cues.suspecting, cues.doubting, cues.denying, cues.wishing, cues.accusing)
    if verb.pos_ != "VERB" or not any(word in verbs for verbs in lists):
        return
    parts = children(verb, "ccomp", "xcomp", "ccomp:speech")
    if word in cues.accusing:
        parts += children(verb, *OBJECTS, "prep", "advcl", "obl")
    content = [token for part in parts for token in part.subtree]
    own = set(verb.subtree)
    if not content and verb.dep_ == "parataxis":
        content = [token for token in verb.sent if token not in own]
    # A quotation may run on over several sentences, of which the parse joins only one to the verb.
    sentence = extent(verb.sent)
    for quotation in quotations(paragraph.text):
        if quotation.overlap(sentence) and not quotation.holds(verb.idx):
            content += paragraph.tokens_in(quotation)
    # Portuguese puts the speaker after the verb, where the parser may see an object.
    after = children(verb, "obj") if content and content[0].i < verb.i else []
    yield subject_of(verb) or next(iter(after), None), [verb], content


def _by_phrase(first: "Token", cues: CueWords) -> Iterator[_Parts]:
    """As in "according to the minister"."""
    for phrase in cues.according_to:
        end = first.i + len(phrase.split())
        cue = first.doc[first.i : end]
        if cue.text.lower() != phrase or first.pos_ in ("ADJ", "NOUN", "NUM"):
            continue
        nouns = (t for t in first.doc[end : first.sent.end] if t.pos_ in ("NOUN", "PROPN", "PRON"))
        if source := next(nouns, None):
            while source.dep_ in ("compound", "poss"):
                source = source.head
            yield source, list(cue), list(first.sent)


def _name_of(head: "Token", within: set[int]) -> list["Token"]:
    parts = [c for c in head.children if c.dep_ not in ("case", "punct", "relcl", "acl:relcl")]
    return [head, *(t for part in parts for t in part.subtree if t.i in within and not t.is_punct)]


def _runs(paragraph: Paragraph, numbers: set[int]) -> tuple[Span, ...]:
    """Each unbroken run of these tokens that holds a word."""
    groups = groupby(paragraph.parse, key=lambda token: token.i in numbers)
    runs = (list(tokens) for is_content, tokens in groups if is_content)
    return tuple(extent(run) for run in runs if not all(token.is_punct for token in run))


def _rate(mood: Mood) -> float:
    if mood.is_negated:
        return -2.5
    return (
        -0.5 if mood.is_dependent and mood.modality is Modality.PLAIN else _RATINGS[mood.modality]
    )
