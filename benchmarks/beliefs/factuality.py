"""Rating whether UDS's events happened."""

import functools

import numpy as np

from detente.extraction.beliefs.bayes import describe
from detente.extraction.beliefs.commitment import SURE
from detente.extraction.beliefs.model import BeliefModel
from detente.extraction.beliefs.training.corpora import read_uds
from detente.extraction.beliefs.training.lessons import rated_events
from detente.private_states import Span


def ratings_by(reader, occurrences):
    """A word that the parse takes for no predicate has no rating from the rules, and counts 0."""
    read = functools.cache(lambda each: reader.read(each, (Span(0, len(each.text)),)).ratings)
    return np.array([read(paragraph).get(each.head.i, 0) for paragraph, each in occurrences])


def measure(run):
    (occurrences, _), wanted = rated_events(read_uds(run.data, run.split), settings=run.settings)
    wanted = np.array(wanted)
    yield f"{len(wanted):,} events", "Pearson r", "mean error", "of the sure, rated above 0"
    for method in ("rules", "bayes", "adapter"):
        model = BeliefModel(method, folder=run.weights, settings=run.settings)
        if method == "bayes":
            found = 3 * np.tanh(model.labeller.committed.log_odds(describe(occurrences)) / 2)
        else:
            found = ratings_by(model.reader("en"), occurrences)
        error, happened = np.abs(found - wanted).mean(), (wanted[found >= SURE] > 0).mean()
        yield method, np.corrcoef(found, wanted)[0, 1], error, happened
