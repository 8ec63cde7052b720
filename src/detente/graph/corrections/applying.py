"""Passages as they are once people have had their say."""

from collections.abc import Iterable
from dataclasses import replace

from detente.records import MOST_SENTIMENT, Correction, Mention, Pair, Passage, Polarity, Stance

_SENTIMENTS = {Polarity.SUPPORT: MOST_SENTIMENT, Polarity.OPPOSITION: -MOST_SENTIMENT, None: 0}


def corrected(passages: Iterable[Passage], corrections: Iterable[Correction]) -> list[Passage]:
    """One article's passages. Of two corrections to the same names, the later holds."""
    by_place = {(passage.field, passage.start): passage for passage in passages}
    for correction in sorted(corrections, key=lambda each: (each.time, each.id)):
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
    # A stance that is wrong says nothing of who the two are.
    sure = names if correction.polarity else ()
    sentiment = _SENTIMENTS[correction.polarity]

    def linked(mention: Mention) -> Mention:
        return next((name for name in sure if _overlap(name, mention)), mention)

    def concerns(*two: Mention) -> bool:
        return all(any(_overlap(name, mention) for mention in two) for name in names)

    def rescored(pair: Pair) -> Pair:
        score = sentiment if concerns(pair.first, pair.second) else pair.sentiment
        return replace(pair, first=linked(pair.first), second=linked(pair.second), sentiment=score)

    pairs = list(map(rescored, passage.pairs))
    if sure and not any(concerns(pair.first, pair.second) for pair in pairs):
        first, second = sorted(names, key=lambda name: name.start)
        support, opposition = (float(correction.polarity is each) for each in Polarity)
        pairs.append(
            Pair(
                first=first,
                second=second,
                support=support,
                opposition=opposition,
                sentiment=sentiment,
            )
        )
    others = (
        replace(stance, source=linked(stance.source), target=linked(stance.target))
        for stance in passage.stances
        if not concerns(stance.source, stance.target)
    )
    mentions = {*map(linked, passage.mentions), *sure}
    return replace(
        passage,
        mentions=tuple(sorted(mentions, key=lambda mention: mention.start)),
        pairs=tuple(pair for pair in pairs if pair.first.id != pair.second.id),
        stances=(*(s for s in others if s.source.id != s.target.id), *_stances(correction)),
    )


def _stances(correction: Correction) -> list[Stance]:
    if correction.polarity is None:
        return []
    stance = Stance(
        source=correction.source,
        target=correction.target,
        polarity=correction.polarity,
        confidence=1,
        sentiment=_SENTIMENTS[correction.polarity],
        topic=correction.topic,
        correction=correction.id,
    )
    return [stance, stance.reversed()] if correction.is_mutual else [stance]


def _overlap(one: Mention, other: Mention) -> bool:
    """A new knowledge base can find a longer or a shorter name in the same place."""
    return one.start < other.end and other.start < one.end
