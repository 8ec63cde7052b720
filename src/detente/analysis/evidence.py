"""The sentences that best tell what set one of a pair's months apart from its others."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from detente.analysis.observations import Observation, Period
from detente.text import fold

SENTENCES = 3
LEAST_CHANGE = 0.1
"""Under this a month is too ordinary or too thin to have anything to tell."""
# What a word is still worth once a chosen sentence has it, so that the next one tells more.
_TOLD = 0.3


class _Sentence(NamedTuple):
    seen: Observation
    words: frozenset[str]


def telling_passages(
    observations: Iterable[Observation], changes: Mapping[Period, float]
) -> dict[Period, list[str]]:
    """For each month of some change, the passages with most of the words that it made common."""
    by_pair = defaultdict(list)
    for seen in observations:
        if not seen.date_is_capture:
            by_pair[seen.pair].append(seen)
    chosen = {}
    for pair, passages in by_pair.items():
        sentences = [_Sentence(seen, frozenset(fold(seen.text).split())) for seen in passages]
        months = defaultdict(list)
        for sentence in sentences:
            if (month := sentence.seen.month) and changes.get((pair, month), 0) >= LEAST_CHANGE:
                months[month].append(sentence)
        usual = _shares(sentences) if months else {}
        for month, own in months.items():
            chosen[pair, month] = _choose(own, _bursts(own, usual))
    return chosen


def _shares(sentences: Sequence[_Sentence]) -> dict[str, float]:
    """The share of articles that have each word."""
    articles: dict[str, set[str]] = defaultdict(set)
    for seen, words in sentences:
        articles[seen.story] |= words
    counts = Counter(word for words in articles.values() for word in words)
    return {word: count / len(articles) for word, count in counts.items()}


def _bursts(sentences: Sequence[_Sentence], usual: Mapping[str, float]) -> dict[str, float]:
    """More for a word that many articles have now and few at other times; none for one alone."""
    one_article = 1 / len({seen.story for seen, _ in sentences})
    return {
        word: (share - one_article) * max(math.log(share / usual[word]), 0) ** 2
        for word, share in _shares(sentences).items()
    }


def _choose(sentences: Sequence[_Sentence], worth: dict[str, float]) -> list[str]:
    """One from an article at most. Where words settle nothing, the strongest tone comes first."""

    def merit(sentence: _Sentence) -> tuple[float, float, str]:
        seen, words = sentence
        told = math.fsum(worth[word] for word in words) / math.sqrt(1 + len(words))
        return told, abs(seen.sentiment), seen.passage

    chosen: list[str] = []
    while sentences and len(chosen) < SENTENCES:
        seen, words = max(sentences, key=merit)
        chosen.append(seen.passage)
        worth.update({word: _TOLD * worth[word] for word in words})
        sentences = [s for s in sentences if s.seen.story != seen.story and s.words != words]
    return chosen
