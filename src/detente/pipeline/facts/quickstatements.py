"""Candidates as commands for Wikidata's QuickStatements, for a person to check and run."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from pyoxigraph import NamedNode

from detente.errors import InputError
from detente.graph.terms import address
from detente.kb.base import KnowledgeBase
from detente.records import FactCandidate, PersonSentence

_CLAIM = re.compile(r"\s*(P[1-9][0-9]*)\s*=\s*(Q[1-9][0-9]*)\s*")
# The format has no escapes: these end a field, a string or a command, or open a comment.
_SYNTAX = re.compile(r'[|"\x00-\x1f\x7f-\x9f\u2028\u2029]|/\*')
_LONGEST_QUOTATION = 1_500


class Claim(NamedTuple):
    """What being on the list means in Wikidata's terms."""

    property: str
    value: str

    @classmethod
    def parse(cls, written: str) -> Self:
        if not (found := _CLAIM.fullmatch(written.upper())):
            raise InputError(
                f"The statement {written!r} must be a property and an item, as in P1196=Q149086."
            )
        return cls(*found.groups())


def commands(candidates: Iterable[FactCandidate], claim: Claim, kb: KnowledgeBase) -> Iterator[str]:
    """A line for each one who has a QID, lacks the statement, and whose best sentence has a link.

    A weaker sentence may not say it at all, so none is ever cited in the place of the best.
    """
    for candidate in candidates:
        qid, (_, sentence) = candidate.person.id, candidate.best[0]
        is_wanted = qid and claim.value not in kb[qid].items(claim.property)
        if is_wanted and (reference := _reference(sentence)):
            yield "\t".join([str(qid), *claim, *reference])


def _reference(sentence: PersonSentence) -> list[str]:
    article, link = sentence.article, address(sentence.article.url)
    if not isinstance(link, NamedNode):
        return []
    fields = ["S854", '"{}"'.format(link.value.replace("*", "%2A"))]
    if article.date and not article.date_is_capture:
        fields += ["S577", f"+{article.date.isoformat()}T00:00:00Z/11"]
    if not _SYNTAX.search(sentence.text) and len(sentence.text) <= _LONGEST_QUOTATION:
        fields += ["S1683", f'{article.lang}:"{sentence.text}"']
    return fields
