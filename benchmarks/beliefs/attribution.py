"""Finding PolNeAR's attributions with the right source."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.beliefs.scores import precision_recall_f1
from detente.extraction.beliefs.model import BeliefModel
from detente.extraction.beliefs.training.corpora import read_polnear
from detente.extraction.beliefs.training.lessons import parse_articles
from detente.private_states import Attribution, Span


def overlaps(found, wanted):
    """The contents share a character, and so do the sources, unless neither has one."""
    return _jaccard(found.content, wanted.content) > 0 and _sources_agree(found, wanted) > 0


def overlaps_closely(found, wanted):
    """Both share at least half of their characters, and the cues overlap."""
    return (
        found.cue.overlap(wanted.cue) > 0
        and min(_jaccard(found.content, wanted.content), _sources_agree(found, wanted)) >= 0.5
    )


def score(found, wanted, agree):
    """Over lists for each article, with the best matching of one attribution to one."""
    right = 0
    for ours, theirs in zip(found, wanted, strict=True):
        if ours and theirs:
            agreement = np.array([[agree(one, other) for other in theirs] for one in ours])
            right += int(agreement[linear_sum_assignment(agreement, maximize=True)].sum())
    return precision_recall_f1(right, sum(map(len, found)), sum(map(len, wanted)))


def attributions_in(paragraphs, reader):
    return [
        Attribution(
            source and source.moved(paragraph.span.start),
            cue.moved(paragraph.span.start),
            tuple(piece.moved(paragraph.span.start) for piece in content),
        )
        for paragraph in paragraphs
        for source, cue, content in reader.read(
            paragraph, (Span(0, len(paragraph.text)),)
        ).attributions
    ]


def measure(run):
    articles = read_polnear(run.data, run.split)
    parsed = parse_articles(articles, settings=run.settings)
    wanted = [article.attributions for article in articles]
    yield f"{sum(map(len, wanted)):,} attributions", "precision", "recall", "F1", "close F1"
    for method in ("rules", "adapter"):
        reader = BeliefModel(method, folder=run.weights, settings=run.settings).reader("en")
        found = [attributions_in(paragraphs, reader) for paragraphs in parsed]
        yield method, *score(found, wanted, overlaps), score(found, wanted, overlaps_closely)[2]


def _sources_agree(found, wanted):
    if found.source and wanted.source:
        return _jaccard([found.source], [wanted.source])
    return float(found.source == wanted.source)


def _jaccard(ours, theirs):
    shared = sum(one.overlap(other) for one in ours for other in theirs)
    return shared and shared / (sum(span.end - span.start for span in (*ours, *theirs)) - shared)
