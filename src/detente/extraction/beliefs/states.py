"""The private states of one paragraph, from its scopes, its targets and the calculus."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from detente.extraction.beliefs.affect import Rule, affects
from detente.extraction.beliefs.commitment import (
    Belief,
    claim_in,
    held_with,
    is_main,
    is_uncredited_complement,
)
from detente.extraction.beliefs.names import Candidate, Names
from detente.extraction.beliefs.paragraphs import extent
from detente.extraction.beliefs.scopes import Attitude, Scope, voices_with
from detente.private_states import UNNAMED, PrivateState, Provenance, Span, Target, Value, Voice
from detente.records import Polarity, Stance

# The other rules take news of a deed for a view of the doer too often.
TRUSTED_RULES = (Rule.ATTITUDE, Rule.PROPERTY)


class StateFinder:
    def __init__(self, names: Names, scopes: Mapping[int, Scope], reply_to: str | None) -> None:
        self._names, self._scopes, self._reply_to = names, scopes, reply_to
        self._paragraph = names.paragraph
        self.candidates = list(names.candidates())

    def beliefs(self) -> Iterator[PrivateState]:
        for candidate in (each for each in self.candidates if each.kind != "entity"):
            scope = self._scopes[candidate.head.i]
            if claim := claim_in(scope, candidate, self._paragraph.lang):
                held = held_with(scope.attitude, claim, is_main=is_main(scope, candidate))
                yield from self._believed(candidate, scope, held, (held or claim).is_negated)

    def labelled(self, candidate: Candidate, held: Belief) -> Iterator[PrivateState]:
        """A belief of the post's or article's own author, whoever the sentence credits."""
        scope = replace(self._scopes[candidate.head.i], voices=self._paragraph.turn.voices)
        return self._believed(candidate, scope, held, held.is_negated)

    def sentiments(self, rules: Collection[Rule] = TRUSTED_RULES) -> Iterator[PrivateState]:
        for candidate in self.candidates:
            for rule, is_positive, word, holder in affects(candidate.head, self._paragraph.lang):
                scope = self._scopes[word.i]
                is_only_mentioned = not holder and self._scopes[candidate.head.i] is not scope
                if rule not in rules or scope.attitude is not Attitude.SAYS or is_only_mentioned:
                    continue
                if is_uncredited_complement(scope, candidate.head.head):
                    continue
                named = extent(holder.subtree) if holder else None
                voices = voices_with(named, scope, self._names) if named else scope.voices
                yield from self._felt(voices, candidate, is_positive, scope, extent([word]))

    def stances(self, stances: Sequence[Stance]) -> Iterator[PrivateState]:
        """The stance model's findings as sentiments, on the word of whoever tells of them."""
        document, shift = self._paragraph.document, -self._paragraph.span.start
        for stance in stances:
            source, target = (
                document.span_of(mention).moved(shift) for mention in (stance.source, stance.target)
            )
            holder, other = self._paragraph.head_of(source), self._paragraph.head_of(target)
            if (
                not (holder and other)
                or (scope := self._scopes[holder.i]).attitude is not Attitude.SAYS
            ):
                continue
            voices = (*scope.voices, replace(self._names.voice(source), id=stance.source.id))
            for candidate in self.candidates:
                if candidate.kind == "entity" and candidate.head == other:
                    is_positive = stance.polarity is Polarity.SUPPORT
                    yield from self._felt(voices, candidate, is_positive, scope, source)

    def _believed(
        self, candidate: Candidate, scope: Scope, held: Belief | None, is_negated: bool
    ) -> Iterator[PrivateState]:
        """The source's own belief, if any; everyone who passes the words on only reports it."""
        target = self._names.target(candidate, scope.tokens)
        values = [Value.REPORTED] * (len(scope.voices) - 1) + ([held.value] if held else [])
        for depth, value in enumerate(values, 1):
            state = self._state(
                scope.voices[:depth], target, value, (candidate.span, *scope.credits)
            )
            yield replace(state, is_negated=is_negated)

    def _felt(
        self,
        voices: tuple[Voice, ...],
        about: Candidate,
        is_positive: bool,
        scope: Scope,
        cue: Span,
    ) -> Iterator[PrivateState]:
        target, source = self._names.target(about), voices[-1]
        is_own = source.id is not None and source.id == target.id
        if not is_own and (source != UNNAMED or len(voices) == 1):
            value = Value.POSITIVE if is_positive else Value.NEGATIVE
            yield self._state(voices, target, value, (about.span, cue, *scope.credits))

    def _state(
        self, voices: tuple[Voice, ...], target: Target, value: Value, shown: Sequence[Span]
    ) -> PrivateState:
        paragraph = self._paragraph
        article, post = paragraph.document.article, paragraph.turn.post
        tokens = paragraph.tokens_in(*shown)
        first, last = min(tokens, key=lambda t: t.i), max(tokens, key=lambda t: t.i)
        sentences = extent([first.sent[0], last.sent[-1]])
        provenance = Provenance(
            document=article.id,
            title=paragraph.document.title,
            text=sentences.of(paragraph.text),
            span=paragraph.published(sentences),
            lang=article.lang,
            url=article.url,
            date=post.date if post else article.date,
            date_is_capture=article.date_is_capture,
            post=post.id if post else None,
            reply_to=self._reply_to,
        )
        return PrivateState(
            source=voices[-1], via=voices[:-1], target=target, value=value, provenance=provenance
        )
