"""Which stances a person's time is best spent on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pyoxigraph import Store

from detente.graph.edges import Edge, read_edges
from detente.graph.terms import select
from detente.graph.vocabulary import local_name
from detente.pipeline.review.claims import Claim, Name
from detente.records import Polarity

_NAMES = """
SELECT * {
  ?stance dt:sourceMention ?source ; dt:targetMention ?target ; dt:article ?article .
  LATERAL { ?stance dt:passage ?passage LATERAL { ?passage dt:field ?field } }
  LATERAL {
    ?source dt:startOffset ?source_start ; dt:endOffset ?source_end ;
      dt:linkConfidence ?source_link .
    ?target dt:startOffset ?target_start ; dt:endOffset ?target_end ;
      dt:linkConfidence ?target_link .
  }
}
"""
_SURE = 0.85


class Choice(NamedTuple):
    claim: Claim
    edge: Edge
    worth: float
    """The chance that it is wrong, times how much of what the graph says rests on it."""
    reasons: list[str]


def worth_checking(store: Store, *, actor: str | None) -> list[Choice]:
    """All unchecked stances, the worthiest first. A mutual one comes once."""
    by_place: dict[object, Choice] = {}
    for choice in _choices(store):
        claim = choice.claim
        if actor in (None, claim.source.id, claim.target.id):
            place = claim.article, claim.field, frozenset((claim.source, claim.target))
            if place in by_place:
                both = min(choice, by_place[place], key=lambda each: each.claim.source)
                choice = both._replace(claim=replace(both.claim, is_mutual=True))
            by_place[place] = choice
    return sorted(by_place.values(), key=lambda each: (-each.worth, each.claim.key))


def _choices(store: Store) -> Iterator[Choice]:
    edges = {edge.stance: edge for edge in read_edges(store)}
    alike = Counter((edge.source, edge.target, edge.polarity) for edge in edges.values())
    for row in select(store, _NAMES):
        edge = edges[row["stance"].value]
        if edge.checked_by:
            continue
        source, target = (
            Name(int(row[f"{role}_start"].value), int(row[f"{role}_end"].value), qid)
            for role, qid in (("source", edge.source), ("target", edge.target))
        )
        linked = float(row["source_link"].value) * float(row["target_link"].value)
        agreeing = alike[edge.source, edge.target, edge.polarity]
        total = sum(alike[edge.source, edge.target, polarity] for polarity in Polarity)
        contrary = 1 - agreeing / total
        reasons = {
            "the model is unsure": edge.confidence < _SURE,
            "a name may be someone else": linked < _SURE,
            "no other stance says this": agreeing == 1,
            "most stances say the opposite": contrary > 0.5,
        }
        article, field = local_name(row["article"]), row["field"].value
        yield Choice(
            Claim(article, field, source, target, Polarity(edge.polarity)),
            edge,
            worth=(1 - edge.confidence * linked) * (1 / agreeing + contrary),
            reasons=[reason for reason, holds in reasons.items() if holds],
        )
