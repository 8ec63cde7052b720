"""Communities in each year's signed graph, followed from one year to the next."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.analysis.ties import SignedGraph, signed_graphs

FEWEST_MEMBERS = 3
FEWEST_STANCES_OF_A_MEMBER = 2
FEWEST_SUPPORT_WITHIN = 5
"""Stances. Two passing compliments would otherwise make a camp of any three people."""
LAST_YEARS_WEIGHT = 0.5
"""That of a tie of the year before, for a pair with none this year."""
LEAST_OVERLAP = 1 / 3
"""The Jaccard index from which a camp carries on one of the year before."""

_RESTARTS = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Camp:
    year: int
    members: tuple[str, ...]
    """Those with the most support to and from the others first."""
    lineage: int
    """Shared with the camp of the year before that it carries on, if there is one."""
    support: int
    """The stances of support among its members; `opposition` likewise."""
    opposition: int


def find_camps(observations: Iterable[Observation]) -> list[Camp]:
    """Earliest first, and within a year largest first."""
    camps: list[Camp] = []
    new_lineages = itertools.count(1)
    graphs = signed_graphs(observations)
    for year, graph in graphs.items():
        groups = _held_together(_communities(_weights(graph, graphs.get(year - 1))), graph)
        carried_on = _match(groups, [camp for camp in camps if camp.year == year - 1])
        camps += [
            Camp(
                year=year,
                members=_by_standing(members, graph),
                lineage=carried_on.get(members) or next(new_lineages),
                support=_within(members, graph.support).total(),
                opposition=_within(members, graph.opposition).total(),
            )
            for members in groups
        ]
    if not camps:
        raise TooLittleDataError(
            f"They need {FEWEST_MEMBERS} actors whom {FEWEST_SUPPORT_WITHIN} stances of support "
            "tie together, and no year has them."
        )
    return camps


def _weights(graph: SignedGraph, last_year: SignedGraph | None) -> dict[Dyad, float]:
    """The news names few of a camp's ties in any one year, so last year's fill its silences."""
    activity = _by_actor(graph.stances())
    earlier = last_year.ties() if last_year else {}
    ties = {pair: LAST_YEARS_WEIGHT * net for pair, net in earlier.items()} | graph.ties()
    # The logarithm keeps one much-reported pair from outweighing all the rest.
    return {
        pair: math.copysign(math.log1p(abs(net)), net)
        for pair, net in ties.items()
        if min(activity[actor] for actor in pair) >= FEWEST_STANCES_OF_A_MEMBER
    }


def _communities(weights: Mapping[Dyad, float]) -> list[frozenset[str]]:
    """Leiden on modularity of support, with opposition inside a camp as a penalty.

    Signed modularity would also expect opposition by chance, and so put any two quarrelsome
    actors together for merely never having quarrelled with each other.
    """
    import igraph

    network = igraph.Graph.TupleList(((*pair, w) for pair, w in weights.items()), weights=True)
    support = network.strength(weights=[max(weight, 0) for weight in weights.values()])
    if not any(support):
        return []
    igraph.set_random_number_generator(random.Random(0))
    try:
        tries = [
            network.community_leiden(
                "CPM", "weight", resolution=1 / sum(support), node_weights=support, n_iterations=4
            )
            for _ in range(_RESTARTS)
        ]
    finally:
        igraph.set_random_number_generator(random)
    best = max(tries, key=lambda clustering: clustering.quality)
    return [frozenset(network.vs[part]["name"]) for part in best if len(part) >= FEWEST_MEMBERS]


def _held_together(
    communities: Iterable[frozenset[str]], graph: SignedGraph
) -> list[frozenset[str]]:
    """Largest first, less the members and the groups that this year's support does not hold."""
    groups = [
        members
        for support in (_within(community, graph.support) for community in communities)
        if support.total() >= FEWEST_SUPPORT_WITHIN
        if len(members := frozenset(_by_actor(support))) >= FEWEST_MEMBERS
    ]
    return sorted(groups, key=lambda members: (-len(members), min(members)))


def _match(groups: Sequence[frozenset[str]], earlier: Sequence[Camp]) -> dict[frozenset[str], int]:
    """Each group's lineage, likest first. Actors who come and go do not count against a match."""
    in_both = {actor for camp in earlier for actor in camp.members} & set().union(*groups)
    overlaps = [
        (len(shared) / len(group.union(camp.members) & in_both), len(shared), group, camp.lineage)
        for group, camp in itertools.product(groups, earlier)
        if len(shared := group.intersection(camp.members)) > 1
    ]
    lineages: dict[frozenset[str], int] = {}
    for overlap, _, group, lineage in sorted(overlaps, key=lambda each: each[:2], reverse=True):
        if overlap >= LEAST_OVERLAP and group not in lineages and lineage not in lineages.values():
            lineages[group] = lineage
    return lineages


def _by_standing(members: frozenset[str], graph: SignedGraph) -> tuple[str, ...]:
    standing = _by_actor(_within(members, graph.support))
    return tuple(sorted(members, key=lambda actor: (-standing[actor], actor)))


def _within(members: frozenset[str], counts: Mapping[Dyad, int]) -> Counter[Dyad]:
    return Counter({dyad: count for dyad, count in counts.items() if members.issuperset(dyad)})


def _by_actor(counts: Counter[Dyad]) -> Counter[str]:
    return Counter(itertools.chain.from_iterable(counts.elements()))
