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
    """Those with a stance between the living, each once: a leader's must not count twice."""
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
                corpus.stances.extend(each for each in once if _is_tie(each, kb))
        corpus.observations.sort(key=lambda each: (each.passage, each.pair))
        return corpus


def _is_tie(seen: Observation, kb: KnowledgeBase) -> bool:
    """A tribute to the dead, which all sides pay, puts nobody in a camp."""
    deaths = (kb[actor].died for actor in seen.pair if actor in kb)
    is_tribute = any(died and seen.date and died <= seen.date for died in deaths)
    return seen.polarity is not None and not is_tribute
