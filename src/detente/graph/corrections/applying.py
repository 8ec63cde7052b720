"""Passages as they are once people have had their say."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from detente.news.voices import voiced
from detente.records import (
    MOST_SENTIMENT,
    Correction,
    Mention,
    Pair,
    Passage,
    Polarity,
    Stance,
    Voice,
)

_SENTIMENTS = {Polarity.SUPPORT: MOST_SENTIMENT, Polarity.OPPOSITION: -MOST_SENTIMENT}


def corrected(passages: Iterable[Passage], corrections: Iterable[Correction]) -> list[Passage]:
    """One article's passages. Of two corrections to the same names, the later holds."""
    by_place = {(passage.field, passage.start): passage for passage in passages}
    in_order = sorted(corrections, key=lambda each: (each.time, each.id))
    for correction in {each.place: each for each in in_order}.values():
        field = correction.source.field
        place = field, correction.start
        if place not in by_place and correction.polarity:
            # The linker no longer finds two actors here, but a person did.
            by_place[place] = Passage(
                text=correction.sentence, field=field, start=correction.start, mentions=()
            )
        if place in by_place:
            by_place[place] = _apply(correction, by_place[place])
    return list(by_place.values())


def _apply(correction: Correction, passage: Passage) -> Passage:
    names = correction.source, correction.target

    def concerns(*two: Mention) -> bool:
        return all(any(_overlap(name, mention) for mention in two) for name in names)

    scored = [pair for pair in passage.pairs if concerns(pair.first, pair.second)]
    rest = replace(
        passage,
        pairs=tuple(pair for pair in passage.pairs if pair not in scored),
        stances=tuple(s for s in passage.stances if not concerns(s.source, s.target)),
    )
    if correction.polarity is None:  # That says nothing of who the two are.
        return replace(rest, pairs=(*rest.pairs, *(replace(p, sentiment=0) for p in scored)))
    rest = _with_links(rest, names)
    first, second = sorted(names, key=lambda name: name.start)
    support, opposition = (float(correction.polarity is each) for each in Polarity)
    pair = Pair(
        first=first,
        second=second,
        support=scored[0].support if scored else support,
        opposition=scored[0].opposition if scored else opposition,
        sentiment=_SENTIMENTS[correction.polarity],
    )
    stance = Stance(
        source=correction.source,
        target=correction.target,
        polarity=correction.polarity,
        confidence=1,
        sentiment=pair.sentiment,
        topic=correction.topic,
        correction=correction.id,
    )
    stances = (stance, stance.reversed()) if correction.is_mutual else (stance,)
    heard = (_overruled(_with_voice(s, passage, correction.lang), correction) for s in stances)
    return replace(rest, pairs=(*rest.pairs, pair), stances=(*rest.stances, *heard))


def _overruled(stance: Stance, correction: Correction) -> Stance:
    for voice in (Voice.ASSERTED, Voice.HEARSAY):
        if voice in correction.verdict.split(", ") and voice is not stance.voice:
            return replace(stance, voice=voice, reporter=None, reported_by=None)
    return stance


def _with_voice(stance: Stance, passage: Passage, lang: str) -> Stance:
    """That of the model's stance, which saw more of the article, if it has the same source."""
    for old in passage.stances:
        is_same = old.source.id == stance.source.id and _overlap(old.source, stance.source)
        if is_same and not old.correction and _overlap(old.target, stance.target):
            return replace(
                stance, voice=old.voice, reporter=old.reporter, reported_by=old.reported_by
            )
    return voiced(stance, passage.text, start=passage.start, mentions=passage.mentions, lang=lang)


def _with_links(passage: Passage, names: Sequence[Mention]) -> Passage:
    """Less what the model built on other links for these names. What people said stays."""
    checked = {m for s in passage.stances if s.correction for m in (s.source, s.target)}

    def linked(mention: Mention) -> Mention:
        return next((n for n in names if _overlap(n, mention) and n.id == mention.id), mention)

    def stands(*mentions: Mention) -> bool:
        return not any(_overlap(n, m) and n.id != m.id for n in names for m in mentions)

    mentions = {*names, *(linked(m) for m in passage.mentions if stands(m) or m in checked)}
    return replace(
        passage,
        mentions=tuple(sorted(mentions, key=lambda mention: mention.start)),
        pairs=tuple(
            replace(pair, first=linked(pair.first), second=linked(pair.second))
            for pair in passage.pairs
            if stands(pair.first, pair.second) or {pair.first, pair.second} <= checked
        ),
        stances=tuple(
            replace(stance, source=linked(stance.source), target=linked(stance.target))
            for stance in passage.stances
            if stands(stance.source, stance.target) or stance.correction
        ),
    )


def _overlap(one: Mention, other: Mention) -> bool:
    """A new knowledge base can find a longer or a shorter name in the same place."""
    return one.start < other.end and other.start < one.end
