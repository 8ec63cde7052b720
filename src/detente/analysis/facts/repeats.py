"""Counting once a sentence that many outlets print with small changes."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from detente.records import Person, PersonSentence
from detente.text import fold

LEAST_OVERLAP = 0.7
"""Two sentences are one if they share this much of all their words (the Jaccard index)."""


def without_repeats(sentences: Iterable[PersonSentence]) -> list[PersonSentence]:
    """The earliest of each person's near-duplicates, in an order of their own content."""
    by_person: dict[Person, list[PersonSentence]] = defaultdict(list)
    for each in sorted(sentences, key=_order):
        by_person[each.person].append(each)
    return [each for own in by_person.values() for each in _distinct(own)]


def _order(sentence: PersonSentence) -> tuple[object, ...]:
    person, article = sentence.person, sentence.article
    date = article.date or datetime.date.max
    return person.name, person.id or "", date, article.id, sentence.text, sentence.own


def _distinct(sentences: Sequence[PersonSentence]) -> Iterator[PersonSentence]:
    bags = [frozenset(_words_around_name(each)) for each in sentences]
    counts = Counter(word for bag in bags for word in bag)
    kept: dict[str, list[frozenset[str]]] = defaultdict(list)
    for sentence, bag in zip(sentences, bags, strict=True):
        # Sets that overlap enough share one of their rarest words, so few pairs are compared.
        spare = len(bag) - math.floor(LEAST_OVERLAP * len(bag))
        rarest = sorted(bag, key=lambda word: (counts[word], word))[: spare + 1]
        rivals = {other for word in rarest for other in kept[word]}
        if not any(len(bag & other) / len(bag | other) >= LEAST_OVERLAP for other in rivals):
            yield sentence
            for word in rarest:
                kept[word].append(bag)


def _words_around_name(sentence: PersonSentence) -> list[str]:
    """The name is one word, or a long one would make any two headlines alike."""
    text = fold(sentence.text)
    for start, end in (sentence.names[own] for own in reversed(sentence.own)):
        text = f"{text[:start]} _ {text[end:]}"
    return text.split()
