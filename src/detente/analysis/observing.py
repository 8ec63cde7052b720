"""Passages in, observations out: each pair as written, and again as the countries behind it."""

from collections.abc import Iterator, Mapping

from detente.analysis.nations import Attribution, Governments
from detente.analysis.observations import Dyad, Observation
from detente.records import Article, Mention, Pair, Passage, Stance, Voice

Attributions = Mapping[Mention, Attribution]


def attribute_mentions(
    article: Article, passage: Passage, governments: Governments
) -> Attributions:
    found = {m: governments.attribute(m, passage, article.date) for m in passage.mentions}
    return {mention: attribution for mention, attribution in found.items() if attribution}


def observe(
    passage_id: str,
    article: Article,
    passage: Passage,
    attributions: Attributions,
    governments: Governments,
    *,
    once: bool = False,
) -> Iterator[Observation]:
    """One for each pair of actors, from its surest stance or else from its closest two names.

    With `once`, two names that count for countries do not also count as themselves.
    """
    stances = {frozenset((s.source, s.target)): s for s in passage.stances}
    scored = [(pair, stances.get(frozenset((pair.first, pair.second)))) for pair in passage.pairs]
    seen = set()
    for pair, stance in sorted(scored, key=lambda each: _precedence(*each)):
        source, target = (stance.source, stance.target) if stance else (pair.first, pair.second)
        dyads = list(_dyads(source, target, attributions, governments))
        for dyad in dyads[-1:] if once else dyads:
            if frozenset(dyad) in seen:
                continue
            seen.add(frozenset(dyad))
            yield Observation(
                passage=passage_id,
                text=passage.text,
                lang=article.lang,
                source=dyad[0],
                target=dyad[1],
                source_span=(source.start - passage.start, source.end - passage.start),
                target_span=(target.start - passage.start, target.end - passage.start),
                sentiment=pair.sentiment,
                polarity=stance.polarity if stance and stance.voice is not Voice.HEARSAY else None,
                date=article.date,
                date_is_capture=article.date_is_capture,
                outlet=article.outlet,
                outlet_country=article.country,
                article=article.id,
            )


def _precedence(pair: Pair, stance: Stance | None) -> tuple[float, int, int]:
    return -stance.confidence if stance else 0, pair.second.start - pair.first.end, pair.first.start


def _dyads(
    source: Mention, target: Mention, attributions: Attributions, governments: Governments
) -> Iterator[Dyad]:
    """The actors as written, and then the countries behind them if that is a foreign affair."""
    if source.id is None or target.id is None:
        return
    left = governments.country_of(source.id, attributions.get(source))
    right = governments.country_of(target.id, attributions.get(target))
    if left == target.id or right == source.id:
        return  # A leader and the country that they speak for are not two sides.
    yield source.id, target.id
    if left and right:
        if left != right:
            yield left, right
    elif left and governments.is_foreign_body(target.id, left):
        yield left, target.id
    elif right and governments.is_foreign_body(source.id, right):
        yield source.id, right
