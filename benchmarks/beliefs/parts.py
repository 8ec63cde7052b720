"""What each group of features adds to the Naive Bayes labeller, as macro-F1."""

import functools

from sklearn.metrics import f1_score

from benchmarks.beliefs.attribution import attributions_in
from benchmarks.beliefs.factuality import ratings_by
from detente.extraction.beliefs.bayes import Part, describe, joined
from detente.extraction.beliefs.commitment import SURE
from detente.extraction.beliefs.model import BeliefModel
from detente.extraction.beliefs.training.corpora import read_polnear, read_uds
from detente.extraction.beliefs.training.lessons import (
    parse_articles,
    rated_events,
    reported_events,
)
from detente.extraction.beliefs.training.linear import fit_bayes

CHOICES = (
    [Part.NOMINALS],
    [Part.NOMINALS, Part.STRINGS],
    [Part.NOMINALS, Part.COMMUNITIES],
    [Part.NOMINALS, Part.STRINGS, Part.COMMUNITIES],
    [Part.NOMINALS, Part.STRINGS, Part.ACTS],
    list(Part),
)


class Task:
    def __init__(self, learnt, scored):
        self.scored, self._labels = scored, learnt.labels
        self._columns = [
            {part: describe(each.occurrences, [part]) for part in Part} for each in (learnt, scored)
        ]

    def score(self, found):
        return f1_score(self.scored.labels, found, average="macro")

    def score_bayes(self, parts):
        learnt, scored = (joined([own[part] for part in parts]) for own in self._columns)
        return self.score(fit_bayes(learnt, self._labels).log_odds(scored) > 0)


def measure(run):
    parse = functools.partial(parse_articles, settings=run.settings)
    known, articles = read_polnear(run.data, "train"), read_polnear(run.data, run.split)
    parsed = parse(articles)
    reported = Task(reported_events(known, parse(known)), reported_events(articles, parsed))
    splits = (read_uds(run.data, split) for split in ("train", run.split))
    committed = Task(*(rated_events(split, settings=run.settings)[0] for split in splits))
    yield "labeller", "reported or not (PolNeAR)", "committed or not (UDS)"
    for parts in CHOICES:
        yield " + ".join(parts), reported.score_bayes(parts), committed.score_bayes(parts)
    for method in ("rules", "adapter"):
        reader = BeliefModel(method, folder=run.weights, settings=run.settings).reader("en")
        ours = [
            article._replace(attributions=attributions_in(paragraphs, reader))
            for article, paragraphs in zip(articles, parsed, strict=True)
        ]
        yield (
            method,
            reported.score(reported_events(ours, parsed).labels),
            committed.score(ratings_by(reader, committed.scored.occurrences) >= SURE),
        )
