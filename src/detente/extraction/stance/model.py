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
# What a rule's firing, or the silence of all, does to the network's odds of the reverse direction.
_ODDS_IF_A_RULE_FIRES, _ODDS_IF_NONE_DOES = 50, 1 / 3


@dataclass(frozen=True, slots=True)
class Judgement:
    probabilities: tuple[float, ...]
    """The network's, by `Label`."""
    rules_reverse: bool = False
    """A rule gives the stance to the second name."""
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
    def network_reverses(self) -> bool:
        return self._network_odds_of_reverse > 1

    @property
    def is_reversed(self) -> bool:
        """The second name holds the stance, by the rules and the network together."""
        return not self.is_mutual and self._odds_of_reverse > 1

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
        chance = self.probability_of(self.polarity)
        if not self.is_mutual:
            chance *= max(self._odds_of_reverse, 1) / (1 + self._odds_of_reverse)
        chance = min(max(chance, 1e-6), 1 - 1e-6)
        return math.log(chance / (1 - chance))

    def confidence(self, calibration: Calibration) -> float:
        odds = math.exp(calibration.slope * self.log_odds + calibration.intercept)
        return round(odds / (1 + odds), 3)

    @property
    def _network_odds_of_reverse(self) -> float:
        forward, backward = (
            sum(self.probabilities[label] for label in way)
            for way in zip(*_LABELS.values(), strict=True)
        )
        return backward / max(forward, 1e-9)

    @property
    def _odds_of_reverse(self) -> float:
        rules = _ODDS_IF_A_RULE_FIRES if self.rules_reverse else _ODDS_IF_NONE_DOES
        return rules * self._network_odds_of_reverse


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
        for i, rules_reverse in zip(wanted, directions, strict=True):
            judgements[i] = replace(judgements[i], rules_reverse=rules_reverse)
        return judgements
