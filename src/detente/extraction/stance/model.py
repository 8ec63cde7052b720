"""The classifier and the direction rules, combined into one judgement of a pair."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from detente.extraction.stance.direction import find_reversed
from detente.models.adapter import Adapter, Calibration, Label
from detente.models.encoding import Context
from detente.models.runtime import PairClassifier
from detente.records import MOST_SENTIMENT, Polarity
from detente.settings import Settings

_LABELS = {
    Polarity.SUPPORT: (Label.ENT1_SUPPORTS_ENT2, Label.ENT2_SUPPORTS_ENT1),
    Polarity.OPPOSITION: (Label.ENT1_OPPOSES_ENT2, Label.ENT2_OPPOSES_ENT1),
}
# Where a rule reverses a pair that the network reads forwards, the rule is right half the time.
_RULE_AGAINST_NETWORK = 0.5


@dataclass(frozen=True, slots=True)
class Judgement:
    probabilities: tuple[float, ...]
    """The network's, by `Label`."""
    is_reversed: bool = False
    """The rules give the stance to the second name."""
    is_mutual: bool = False
    """The rules give it to both, so either direction is right."""

    def probability_of(self, polarity: Polarity) -> float:
        return sum(self.probabilities[label] for label in _LABELS[polarity])

    @property
    def polarity(self) -> Polarity:
        """The likelier of the two, even where neutral is likelier still."""
        return max(Polarity, key=self.probability_of)

    @property
    def is_neutral(self) -> bool:
        return self.probabilities[Label.OTHER] >= self.probability_of(self.polarity)

    @property
    def leans_back(self) -> bool:
        """The network alone would give the stance to the second name."""
        forward, backward = (self.probabilities[label] for label in _LABELS[self.polarity])
        return backward > forward

    @property
    def label(self) -> Label:
        return Label.OTHER if self.is_neutral else _LABELS[self.polarity][self.is_reversed]

    @property
    def sentiment(self) -> float:
        support, opposition = map(self.probability_of, Polarity)
        return round(MOST_SENTIMENT * (support - opposition), 2)

    @property
    def log_odds(self) -> float:
        """Of this polarity in this direction, before calibration."""
        forward, backward = (self.probabilities[label] for label in _LABELS[self.polarity])
        if self.is_mutual:
            chance = forward + backward
        else:
            chance = backward + _RULE_AGAINST_NETWORK * forward if self.is_reversed else forward
        chance = min(max(chance, 1e-6), 1 - 1e-6)
        return math.log(chance / (1 - chance))

    def confidence(self, calibration: Calibration) -> float:
        odds = math.exp(calibration.slope * self.log_odds + calibration.intercept)
        return round(odds / (1 + odds), 3)


class StanceModel:
    def __init__(self, adapter: Adapter, *, settings: Settings, threads: int = 1) -> None:
        self._classifier = PairClassifier(adapter, settings=settings, threads=threads)
        self._settings = settings

    def judge(
        self, contexts: Sequence[Context], lang: str, *, direct_all: bool = False
    ) -> list[Judgement]:
        """Parsing is slow, so a neutral pair gets a direction only with `direct_all`."""
        judgements = [Judgement(tuple(row)) for row in self._classifier.predict(contexts).tolist()]
        wanted = [i for i, each in enumerate(judgements) if direct_all or not each.is_neutral]
        directions = find_reversed([contexts[i] for i in wanted], lang, settings=self._settings)
        for i, is_reversed in zip(wanted, directions, strict=True):
            judgements[i] = replace(judgements[i], is_reversed=is_reversed)
        return judgements
