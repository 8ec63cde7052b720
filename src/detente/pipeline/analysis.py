"""Fitting the corpus models on a store's passages, and writing their results into its graph."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from detente.analysis.nations import Governments
from detente.analysis.observations import Observation
from detente.analysis.observing import Attributions, attribute_mentions, observe
from detente.graph.passages import StoredPassage, read_passages
from detente.graph.snapshots import Snapshot
from detente.kb.base import KnowledgeBase
from detente.pipeline import knowledge


@dataclass
class Corpus:
    observations: list[Observation] = field(default_factory=list)
    attributions: dict[str, Attributions] = field(default_factory=dict)
    """By passage."""


def read_observations(store: Path) -> list[Observation]:
    """What the corpus models would be fitted on, from the latest snapshot. It takes no lock."""
    with Snapshot(store) as snapshot:
        kb = knowledge.combined(knowledge.stored_knowledge(store), None)
        return _read_corpus(read_passages(snapshot.store), kb).observations


def _read_corpus(passages: Iterable[StoredPassage], kb: KnowledgeBase) -> Corpus:
    corpus, governments = Corpus(), Governments(kb)
    for passage_id, article, passage in passages:
        if attributions := attribute_mentions(article, passage, governments):
            corpus.attributions[passage_id] = attributions
        corpus.observations += observe(passage_id, article, passage, attributions, governments)
    corpus.observations.sort(key=lambda each: (each.passage, each.pair))
    return corpus
