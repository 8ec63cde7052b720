"""All that the models are fitted on, gathered from stored passages."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from detente.analysis.nations import Governments
from detente.analysis.observations import Observation
from detente.analysis.observing import Attributions, attribute_mentions, observe
from detente.kb.base import KnowledgeBase
from detente.records import Article, Passage


@dataclass(frozen=True, slots=True, kw_only=True)
class Corpus:
    observations: list[Observation] = field(default_factory=list)
    """In order of passage and pair."""
    stances: list[Observation] = field(default_factory=list)
    """Those with a stance, each once: a signed graph must not count a leader's twice."""
    attributions: dict[str, Attributions] = field(default_factory=dict)
    """By passage."""

    @classmethod
    def from_passages(
        cls, passages: Iterable[tuple[str, Article, Passage]], kb: KnowledgeBase
    ) -> Self:
        """From each passage, with its identifier and article."""
        corpus, governments = cls(), Governments(kb)
        for name, article, passage in passages:
            if attributions := attribute_mentions(article, passage, governments):
                corpus.attributions[name] = attributions
            corpus.observations.extend(observe(name, article, passage, attributions, governments))
            if passage.stances:
                once = observe(name, article, passage, attributions, governments, once=True)
                corpus.stances.extend(each for each in once if each.polarity)
        corpus.observations.sort(key=lambda each: (each.passage, each.pair))
        return corpus
