"""Which two names in a sentence can be related at all, and so are put to the model."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detente.extraction.mentions.lexicon import STATE_WORDS, TITLES, introduces_place
from detente.extraction.mentions.sentences import Sentence
from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.models.encoding import Context
from detente.records import Mention
from detente.text import name_key

_DESCRIBING_WORDS = TITLES | STATE_WORDS | {"s", "of", "the", "new", "top", "house", "interim"}
_PLAIN_GAP = re.compile(r"(?!\. | -)[\w\s'’.-]*")
_LIST_WORDS = TITLES | {"and", "the", "e", "o", "a"}
_LIST_GAP = re.compile(r"\s*(,|/|&|and\b|e\b)[\w\s,]*")
_OPENS_CLAUSE = re.compile(r"[.;:]\s|\s[-–—|]\s|(,|\b(and|but|while|as|e|mas|enquanto))\W*(the )?$")


class Question(NamedTuple):
    first: Mention
    second: Mention
    context: Context
    is_embedded: bool
    """The first name is inside what another actor says or does: "C asks A to back B"."""
    spans_stranger: bool
    """An unlinked person, who may be the real party, stands between the two."""
    is_own_country: bool
    """One is a politician or citizen of the other."""


def questions(
    sentence: Sentence, mentions: Sequence[Mention], lang: str, kb: KnowledgeBase
) -> Iterator[Question]:
    """Every two actors, unless one is a mere place or description, or a third stands between."""

    def span(mention: Mention) -> tuple[int, int]:
        return mention.start - sentence.start, mention.end - sentence.start

    def gap(left: Mention, right: Mention) -> str:
        return sentence.plain[span(left)[1] : span(right)[0]]

    describing = {
        body
        for left, right in itertools.pairwise(mentions)
        if (body := _describing(left, right, gap(left, right), kb))
    }
    # "A, B and C" is one party to the sentence.
    parties: list[list[Mention]] = []
    for mention in mentions:
        if mention in describing or mention.id is None:
            continue
        lead = sentence.plain[: span(mention)[0]]
        if parties and _is_list(gap(parties[-1][-1], mention)):
            parties[-1].append(mention)
        elif not (introduces_place(lead, lang) and _kind(mention, kb) is Kind.COUNTRY):
            parties.append([mention])

    for number, party in enumerate(parties):
        earlier, later = parties[number - 1 : number] if number else [], parties[number + 1 :]
        is_embedded = any(
            other[-1].id != party[0].id and not _OPENS_CLAUSE.search(gap(other[-1], party[0]))
            for other in earlier
        )
        pairs = (*itertools.combinations(party, 2), *itertools.product(party, *later[:1] or [[]]))
        for first, second in pairs:
            if first.id != second.id:
                context = Context.around(sentence.plain, span(first), span(second))
                at_home = _belongs(first, second, kb) or _belongs(second, first, kb)
                stranger = any(
                    m.id is None and first.end < m.start < second.start for m in mentions
                )
                yield Question(first, second, context, is_embedded, stranger, at_home)


def _kind(mention: Mention, kb: KnowledgeBase) -> Kind:
    return kb[mention.id].kind if mention.id else Kind.PERSON


def _describing(left: Mention, right: Mention, gap: str, kb: KnowledgeBase) -> Mention | None:
    """The body in "Russia's Putin", "U.S. President Obama" or "Costa (PS)"."""
    people = _kind(left, kb) is Kind.PERSON, _kind(right, kb) is Kind.PERSON
    if people == (True, False) and gap.strip() == "(":
        return right
    is_title = _PLAIN_GAP.fullmatch(gap) and _DESCRIBING_WORDS.issuperset(name_key(gap).split())
    return left if people == (False, True) and is_title else None


def _is_list(gap: str) -> bool:
    return bool(_LIST_GAP.fullmatch(gap)) and _LIST_WORDS.issuperset(name_key(gap).split())


def _belongs(person: Mention, country: Mention, kb: KnowledgeBase) -> bool:
    qid = person.id or ""
    return country.id in (*kb[qid].items("P27"), *(term.country for term in kb.terms(qid)))
