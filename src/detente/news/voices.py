"""On whose word a stance stands: the article's, its own source's, or someone else's.

"Aides say A will back B" is not "A backs B". These rules read the surface of a sentence, since
parsers stumble on headlines, and since every stance of a build passes through them.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from detente.news.reporting import REPORTING, Reporting
from detente.news.wires import untagged
from detente.news.words import ordinary_words
from detente.records import Mention, Stance, Voice

Span = tuple[int, int]

_UNNAMED = (0, 0)
_LONGEST_SPEAKER_WORDS = 12
_CLAUSE_START = re.compile(r".*(?:[;:|“\"«]\s*|(?<=[a-z]{2})\. |, (?:and|but|e|mas) | [-–—] )")
_SCOPE_END = re.compile(r"[;|]|(?:(?<=[a-z]{3})|(?<=[”\"»]))\. |, (?:and|but|while|e|mas) ")
_OPENS_QUOTE = re.compile(r"[\"“«‘']")
_AFTER_QUOTE = re.compile(r"(?:,[\"”»’']|[\"”»″’'],) ")
# "..., a report says", "..., says an aide", "...: sources" and "... -official".
_CLAUSE = re.compile(r"(,|:| [-–—]+) ?((?:(?! [-–—])[^,:;\"”»])+?)[.\s]*?(?=[,:]| [-–—]|$)")
_LABEL = re.compile(r"([^:]+?):\s")
_NAME = re.compile(r"[A-ZÀ-Ú][\w.&’'-]*(?: (?:d[eoa]s? )?[A-ZÀ-Ú][\w.&’'-]*){0,3}")
_TITLES = re.compile(r" ?(?:(?:the|[oa]|[A-Z][\w.’'-]*) )*")


def voiced(
    stance: Stance,
    sentence: str,
    *,
    start: int,
    lang: str,
    mentions: Sequence[Mention] = (),
    people: Container[Mention] = (),
    opens_in_quote: bool = False,
) -> Stance:
    """The stance with its voice. `start` is where the sentence starts in the mentions' field."""
    named = {(m.start - start, m.end - start): m for m in (*mentions, stance.source, stance.target)}
    first, second = sorted((m.start - start, m.end - start) for m in (stance.source, stance.target))
    reading = _Reading(sentence, named, people, REPORTING[lang], ordinary_words(lang))
    speakers = [
        *reading.between(first, second),
        *reading.before(first),
        *reading.after(first, second),
    ]
    quoted = (is_inside_quote(sentence[:at], opens_in_quote) for at, _ in (first, second))
    if not speakers and all(quoted):
        speakers.append(_UNNAMED)
    for span in sorted(speakers, key=_UNNAMED.__eq__):
        qid = actor.id if (actor := reading.actor_at(span)) else None
        if qid != stance.source.id:
            reporter = sentence[slice(*span)] or None
            return replace(stance, voice=Voice.HEARSAY, reporter=reporter, reported_by=qid)
    if speakers:
        source = stance.source
        return replace(stance, voice=Voice.OWN_WORDS, reporter=source.text, reported_by=source.id)
    return replace(stance, voice=Voice.ASSERTED, reporter=None, reported_by=None)


def is_reported_clause(before: str, lang: str) -> bool:
    """Whether what follows is the subject of what someone says, as in "C says that A"."""
    return REPORTING[lang].introduction.search(before) is not None


def is_inside_quote(before: str, opens_in_quote: bool = False) -> bool:
    return (sum(map(before.count, '"“”«»')) + opens_in_quote) % 2 == 1


@dataclass(frozen=True)
class _Reading:
    """Finds the spans of the speakers whom each part of a sentence names, nearest first."""

    text: str
    named: dict[Span, Mention]
    people: Container[Mention]
    words: Reporting
    ordinary: frozenset[str]

    def between(self, first: Span, second: Span) -> Iterator[Span]:
        if self.words.rumour.search(self.text, 0, second[0]):
            yield _UNNAMED
        if aside := self.words.aside.search(self.text, first[1], second[0]):
            yield aside.span(aside.lastindex or 0)
        elif self.words.speech_follows.match(self.text, first[1], second[0]) and (
            second not in self._tail(first[1], len(self.text))
        ):
            yield first

    def before(self, first: Span) -> Iterator[Span]:
        text, end = self.text, first[0]
        opening = text.find(untagged(text)[0])
        for verb in reversed(list(self.words.verb.finditer(text, opening, end))):
            lead = text[: verb.start()].rstrip()
            follows_clause = lead.endswith(",") and lead.count(",") == 1
            if _AFTER_QUOTE.match(text, max(len(lead) - 2, 0)) or follows_clause:
                if _TITLES.fullmatch(text, verb.end(), end):  # "…," says A of B.
                    yield first
            elif not _SCOPE_END.search(text, verb.end(), end):
                clause = _CLAUSE_START.match(text, opening, verb.start())
                yield from self._subject(clause.end() if clause else opening, len(lead))
        yield from (credit.span(1) for credit in self.words.credit.finditer(text, opening, end))
        label = _LABEL.match(text, opening, end)
        if label and not _SCOPE_END.search(text, label.end(), end):
            # "Syria:" gives a topic, so a name must be a person's or have a quotation after it.
            span = label.span(1)
            is_quoted = _OPENS_QUOTE.match(text, label.end()) and _NAME.fullmatch(label[1])
            if is_quoted or self._is_informant(span) or self.actor_at(span) in self.people:
                yield span

    def after(self, first: Span, second: Span) -> Iterator[Span]:
        stop = _SCOPE_END.search(self.text, second[1])
        end = stop.start() if stop else len(self.text)
        yield from (each.span(1) for each in self.words.credit.finditer(self.text, first[1], end))
        for span in (*self._after_quote(first[1], end), *self._tail(first[1], end)):
            if span[0] >= second[1] or self.actor_at(span):
                yield span

    def actor_at(self, span: Span) -> Mention | None:
        """The name that ends the span, with only titles before it: "A's aide" is not A."""
        for (start, end), mention in self.named.items():
            if end == span[1] > start >= span[0] and _TITLES.fullmatch(self.text, span[0], start):
                return mention
        return None

    def _after_quote(self, start: int, end: int) -> Iterator[Span]:
        for mark in _AFTER_QUOTE.finditer(self.text, start, end):
            if verb := self.words.inverted.match(self.text, mark.end(), end):
                name = _NAME.match(self.text, verb.end(), end)
                yield _trimmed(name) if name else _UNNAMED
            elif speaker := self.words.speaker.match(self.text, mark.end(), end):
                yield speaker.span(1)

    def _tail(self, start: int, end: int) -> Iterator[Span]:
        for clause in _CLAUSE.finditer(self.text, start, end):
            span, is_last = clause.span(2), clause.end() == end
            if closing := self.words.closing.fullmatch(self.text, *span):
                if not self.words.noun.fullmatch(clause[2]) or self._is_named(closing.span(1)):
                    yield closing.span(1)
            elif verb := self.words.inverted.match(self.text, *span):
                rest = verb.end(), span[1]
                is_plain = not verb[1] and self.words.after_inverted.fullmatch(self.text, *rest)
                if is_plain or (is_last and self._is_named(rest)):
                    yield rest
            elif is_last and clause[1] != "," and self._is_credit(clause):
                yield span

    def _subject(self, start: int, end: int) -> Iterator[Span]:
        """Less any opening phrase and any apposition, as in "On Monday, Ana, a lawyer, said"."""
        parts = list(re.compile(r"[^,\s][^,]*").finditer(self.text, start, end))
        is_apposed = self.text.endswith(",", 0, end) and len(parts) > 1
        subject = parts[-2 if is_apposed else -1] if parts else None
        if not subject or len(subject[0].split()) > _LONGEST_SPEAKER_WORDS:
            yield _UNNAMED
        elif not self.words.first_person.fullmatch(subject[0]):
            yield _UNNAMED if self.words.impersonal.fullmatch(subject[0]) else subject.span()

    def _is_informant(self, span: Span) -> bool:
        return self.words.informant.fullmatch(self.text, *span) is not None

    def _is_named(self, span: Span) -> bool:
        is_name = _NAME.fullmatch(self.text, *span) or self.actor_at(span)
        return bool(is_name) or self._is_informant(span)

    def _is_credit(self, tail: re.Match[str]) -> bool:
        """Agencies credit a name after a colon or a bare dash; a site signs after a spaced one."""
        span = tail.span(2)
        if tail[1] != ":" and tail.end(1) < span[0]:
            is_role = self._is_informant(span) and tail[2].split()[-1].islower()
            return is_role or self.actor_at(span) in self.people
        is_name = _NAME.fullmatch(tail[2]) and not self.ordinary.issuperset(tail[2].lower().split())
        is_byline = self.words.has_bylines and bool(is_name)
        return is_byline or self._is_informant(span) or self.actor_at(span) is not None


def _trimmed(name: re.Match[str]) -> Span:
    return name.start(), name.start() + len(name[0].rstrip("."))
