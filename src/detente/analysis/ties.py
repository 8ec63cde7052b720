"""The signed graph of each calendar year, which camps and triangles are found in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.records import Polarity

FEWEST_STANCES = 30
"""In a year, for it to have a graph."""


@dataclass(slots=True)
class SignedGraph:
    """Counts of stances, by source and target."""

    support: Counter[Dyad] = field(default_factory=Counter)
    opposition: Counter[Dyad] = field(default_factory=Counter)

    def net(self, source: str, target: str) -> int:
        """Support less opposition, one way."""
        return self.support[source, target] - self.opposition[source, target]

    def ties(self) -> dict[Dyad, int]:
        """Support less opposition, both ways together, in order of pair. A draw is no tie."""
        pairs = sorted({(min(dyad), max(dyad)) for dyad in (*self.support, *self.opposition)})
        return {(a, b): net for a, b in pairs if (net := self.net(a, b) + self.net(b, a))}

    def stances(self) -> Counter[Dyad]:
        return self.support + self.opposition


def signed_graphs(observations: Iterable[Observation]) -> dict[int, SignedGraph]:
    """A graph for each year with enough stances, earliest first."""
    years: dict[int, SignedGraph] = defaultdict(SignedGraph)
    for each in observations:
        if each.polarity and each.date:
            graph = years[each.date.year]
            side = graph.support if each.polarity is Polarity.SUPPORT else graph.opposition
            side[each.source, each.target] += 1
    sizes = {year: graph.stances().total() for year, graph in years.items()}
    if (most := max(sizes.values(), default=0)) < FEWEST_STANCES:
        raise TooLittleDataError(
            f"They need {FEWEST_STANCES} stances in one year, and the fullest has {most}."
        )
    return {year: years[year] for year in sorted(years) if sizes[year] >= FEWEST_STANCES}
