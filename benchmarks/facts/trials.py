"""One list on one split: what a model learns from, and how its ranking scores."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from benchmarks.facts.corpora import KEYWORDS, Corpus
from benchmarks.facts.scoring import Gold, Score
from detente.analysis.facts.identity import Roster
from detente.analysis.facts.ranking import numbered
from detente.analysis.facts.repeats import without_repeats
from detente.analysis.facts.supervision import Classifier, train, weight_of_evidence
from detente.pipeline.facts.people import Keywords
from detente.records import Person


class Trial:
    def __init__(
        self, corpus: Corpus, relation: str, split: tuple[set[str], set[str]], *, keywords: bool
    ) -> None:
        self._corpus, self._keywords = corpus, Keywords(KEYWORDS[relation].split())
        taught, held = split
        facts = corpus.facts[relation]
        known = [name for document, names in facts if document in taught for name in names]
        self.gold = Gold([names for document, names in facts if document in held], known)
        rows = self._rows(taught, keywords)
        listed = Roster(known).recognise(self._people(rows))
        self._taught = rows[[person in listed for person in self._people(rows)]]
        self._held, self._all_held = self._rows(held, keywords), self._rows(held, False)
        self._is_listed = np.array([bool(listed[p]) for p in self._people(self._taught)])

    def rounds(self, model: Classifier, *, soft: bool) -> Iterator[Score]:
        """The score after each round of training."""
        _, owners = numbered(self._people(self._taught))
        people, numbers = numbered(self._people(self._held))
        for _ in train(model, self._taught, owners, self._is_listed, soft=soft):
            weights = weight_of_evidence(model.logits(self._held), numbers)
            yield self.gold.score(dict(zip(people, weights, strict=True)))

    def keyword_matching(self) -> Mapping[str, Score]:
        """Three ways to rank whoever shares a sentence with a keyword."""
        sentences = [self._corpus.sentences[row] for row in self._all_held]
        totals = Counter(each.person for each in sentences)
        hits = Counter(each.person for each in sentences if self._keywords.are_in(each.text))
        rankings = {
            "any match": dict.fromkeys(hits, 1),
            "count of matches": hits,
            "share of matches": {person: hits[person] / (totals[person] + 1) for person in hits},
        }
        return {name: self.gold.score(weights) for name, weights in rankings.items()}

    def _rows(self, documents: set[str], keywords: bool) -> np.ndarray:
        rows = {
            each: row
            for row, each in enumerate(self._corpus.sentences)
            if each.article.outlet in documents
            and (not keywords or self._keywords.are_in(each.text))
        }
        return np.array([rows[each] for each in without_repeats(rows)])

    def _people(self, rows: np.ndarray) -> list[Person]:
        return [self._corpus.sentences[row].person for row in rows]
