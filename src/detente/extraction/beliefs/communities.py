"""The graph of documents, authors, entities, events and relations, and its communities."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

import igraph

from detente.extraction.beliefs.clauses import clause_of, lemma
from detente.extraction.beliefs.names import Candidate
from detente.extraction.beliefs.paragraphs import Paragraph
from detente.text import name_key

Occurrence = tuple[Paragraph, Candidate]
"""An event or a relation, and where it is told."""

_TYPES_IN_A_PROFILE = 5


def belief_graph(occurrences: Sequence[Occurrence]) -> igraph.Graph:
    """Its first vertices are the occurrences, in order. Equal names join documents."""
    vertices: dict[Hashable, int] = {number: number for number in range(len(occurrences))}
    edges = [
        (vertices.setdefault(one, len(vertices)), vertices.setdefault(other, len(vertices)))
        for number, occurrence in enumerate(occurrences)
        for one, other in _edges(number, *occurrence)
    ]
    return igraph.Graph(n=len(vertices), edges=edges).simplify()


def community_profiles(occurrences: Sequence[Occurrence]) -> list[list[str]]:
    """For each occurrence, the commonest types in its community, found by label propagation."""
    igraph.set_random_number_generator(random.Random(0))
    try:
        labels = belief_graph(occurrences).community_label_propagation().membership
    finally:
        igraph.set_random_number_generator(random)
    types: dict[int, Counter[str]] = defaultdict(Counter)
    for label, (_, candidate) in zip(labels, occurrences, strict=False):
        types[label][lemma(candidate.head)] += 1
    profiles = {
        label: [name for name, _ in counts.most_common(_TYPES_IN_A_PROFILE)]
        for label, counts in types.items()
    }
    return [profiles[label] for label in labels[: len(occurrences)]]


def _edges(
    number: int, paragraph: Paragraph, candidate: Candidate
) -> Iterator[tuple[Hashable, Hashable]]:
    document = "document", paragraph.document.article.id
    author = "author", paragraph.turn.voices[-1].text
    yield document, author
    yield number, author if paragraph.turn.post else document
    yield number, (candidate.kind, lemma(candidate.head))
    for word in clause_of(candidate.head):
        if word.pos_ == "PROPN":
            yield number, (entity := ("entity", name_key(word.text)))
            yield entity, document
