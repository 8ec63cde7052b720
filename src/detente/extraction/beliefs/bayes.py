"""The Naive Bayes labeller of Dalton et al. (2016), which credits all to a post's author."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from itertools import chain, groupby
from typing import NamedTuple

from detente.extraction.beliefs.acts import Message, dialogue_acts
from detente.extraction.beliefs.clauses import lemma, mood_of
from detente.extraction.beliefs.commitment import Belief
from detente.extraction.beliefs.communities import Occurrence, community_profiles
from detente.extraction.beliefs.names import Candidate
from detente.extraction.beliefs.paragraphs import Paragraph
from detente.models.linear import Features, LinearModel
from detente.private_states import Value

_CONTEXT_WORDS = 8


class Part(StrEnum):
    """The groups of features."""

    NOMINALS = "nominals"
    STRINGS = "strings"
    COMMUNITIES = "communities"
    ACTS = "dialogue acts"


class BayesLabeller(NamedTuple):
    """Two models, since no public set has all three labels."""

    reported: LinearModel
    committed: LinearModel

    def label(self, occurrences: Sequence[Occurrence]) -> Iterator[Belief]:
        rows = describe(occurrences)
        odds = zip(self.reported.log_odds(rows), self.committed.log_odds(rows), strict=True)
        for (paragraph, candidate), (reported, committed) in zip(occurrences, odds, strict=True):
            own = Value.COMMITTED if committed > 0 else Value.NON_COMMITTED
            is_negated = mood_of(candidate.head, paragraph.lang).is_negated
            yield Belief(Value.REPORTED if reported > 0 else own, is_negated)


def describe(
    occurrences: Sequence[Occurrence], parts: Collection[Part] = tuple(Part)
) -> list[Features]:
    """The occurrences come in the order of their documents."""
    return joined([_describe(occurrences, part) for part in parts])


def joined(columns: Sequence[Sequence[Features]]) -> list[Features]:
    """Each occurrence's features from all the columns."""
    return [list(chain(*row)) for row in zip(*columns, strict=True)]


def _describe(occurrences: Sequence[Occurrence], part: Part) -> list[Features]:
    match part:
        case Part.NOMINALS:
            return [_nominals(*each) for each in occurrences]
        case Part.STRINGS:
            return [_strings(candidate) for _, candidate in occurrences]
        case Part.COMMUNITIES:
            return [[f"community={t}" for t in types] for types in community_profiles(occurrences)]
        case Part.ACTS:
            return list(_acts(occurrences))


def _nominals(paragraph: Paragraph, candidate: Candidate) -> list[str]:
    """The lemma stands for Rich ERE's subtype, the mood for its realis, the parse for its roles."""
    head = candidate.head
    return [
        f"type={candidate.kind}",
        f"subtype={lemma(head)}",
        f"realis={','.join(map(str, mood_of(head, paragraph.lang)))}",
        f"form={head.tag_},{head.dep_}",
        *(f"role={child.dep_}" for child in head.children),
    ]


def _strings(candidate: Candidate) -> list[str]:
    head = candidate.head
    before = head.doc[max(0, head.i - _CONTEXT_WORDS) : head.i]
    after = head.doc[head.i + 1 : head.i + 1 + _CONTEXT_WORDS]
    return [
        *(f"before={word.lower_}" for word in before),
        *(f"after={word.lower_}" for word in after),
        *(f"argument={child.lower_}" for child in head.children),
        *(f"governor={lemma(word)}" for word in head.ancestors),
    ]


def _acts(occurrences: Sequence[Occurrence]) -> Iterator[list[str]]:
    for _, group in groupby(occurrences, key=lambda each: each[0].document.article.id):
        homes = [paragraph for paragraph, _ in group]
        paragraphs = list(dict.fromkeys(homes))
        messages = [Message(each.turn.voices[-1].text, each.text) for each in paragraphs]
        acts = dict(zip(paragraphs, dialogue_acts(messages), strict=True))
        yield from (acts[home].features() for home in homes)
