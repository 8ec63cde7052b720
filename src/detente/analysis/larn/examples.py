"""The observations of one language as the arrays that the network reads."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.observations import Observation
from detente.analysis.syntax.languages import Found
from detente.analysis.syntax.meanings import with_tone
from detente.models.spacy_pipelines import load_parser
from detente.models.verbs.lexicon import Vectors, principal_components, unit_rows, verb_vectors
from detente.settings import Settings

Indices = NDArray[np.int64]

# The paper's learning rate was set for GloVe, whose vectors are about this long.
VECTOR_LENGTH = 6.0


@dataclass(frozen=True, slots=True)
class Bags:
    """A bag of words for each example, laid end to end."""

    words: list[str]
    vectors: Vectors
    """A row for each of `words`."""
    items: Indices
    """Indices into `words`."""
    bounds: Indices
    """Where each bag starts in `items`, and where the last ends."""

    @classmethod
    def of(cls, bags: Sequence[Sequence[str]], words: list[str], vectors: Vectors) -> Self:
        """Whatever is not among `words` is left out."""
        index = {word: number for number, word in enumerate(words)}
        known = [[index[word] for word in bag if word in index] for bag in bags]
        items = np.array([item for bag in known for item in bag], dtype=np.int64)
        bounds = np.cumsum([0, *map(len, known)])
        return cls(words, VECTOR_LENGTH * unit_rows(vectors), items, bounds)

    def take(self, rows: Indices) -> tuple[Indices, Indices]:
        """The items in these bags, and for each item its bag's place in `rows`."""
        sizes = self.bounds[rows + 1] - self.bounds[rows]
        owners = np.repeat(np.arange(len(rows)), sizes)
        shifts = self.bounds[rows] - (np.cumsum(sizes) - sizes)
        return self.items[np.arange(len(owners)) + shifts[owners]], owners


@dataclass(frozen=True, slots=True, kw_only=True)
class Examples:
    observations: list[Observation]
    predicates: Bags
    nouns: Bags
    actors: Indices
    """Two for each example."""
    pairs: Indices
    months: Indices
    """The undated passages have a month to themselves."""


def make_examples(
    found: Found, lang: str, sizes: Hyperparameters, *, settings: Settings
) -> Examples:
    observations = [observation for observation, _ in found]
    return Examples(
        observations=observations,
        predicates=_predicate_bags(found, lang, sizes),
        nouns=word_bags([each.nouns for _, each in found], lang, settings=settings),
        actors=numbered(actor for each in observations for actor in each.pair).reshape(-1, 2),
        pairs=numbered(each.pair for each in observations),
        months=numbered(each.month for each in observations),
    )


def _predicate_bags(found: Found, lang: str, sizes: Hyperparameters) -> Bags:
    used = [verb for _, parsed in found for verb in parsed.predicates]
    sentiments = [each.sentiment for each, parsed in found for _ in parsed.predicates]
    distinct, uses = np.unique(used, return_inverse=True)
    verbs = distinct.tolist()
    vectors = with_tone(verb_vectors(verbs, lang), uses, sentiments, weight=sizes.tone)
    # A handful of verbs have no direction to spare.
    if sizes.drops_common_direction and len(verbs) > sizes.relations:
        # It tells only common verbs from rare, and a relation of rare verbs would lead most months.
        common = unit_rows(vectors[uses].mean(axis=0, keepdims=True))
        vectors -= vectors @ common.T @ common
    return Bags.of([parsed.predicates for _, parsed in found], verbs, vectors)


def word_bags(bags: Sequence[Sequence[str]], lang: str, *, settings: Settings) -> Bags:
    """With the vectors of the language's pipeline. A name takes that of its last word."""
    vocab = load_parser(lang, settings=settings).vocab
    keys = {
        word: word.rpartition(" ")[2] for word in sorted({word for bag in bags for word in bag})
    }
    words = [word for word, key in keys.items() if vocab[key].vector_norm]
    vectors = np.array([vocab.get_vector(keys[word]) for word in words], dtype=np.float32)
    # Projecting the nouns is the network's largest cost, and goes with their width.
    return Bags.of(bags, words, principal_components(vectors.reshape(-1, vocab.vectors_length)))


def numbered(keys: Iterable[Hashable]) -> Indices:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
