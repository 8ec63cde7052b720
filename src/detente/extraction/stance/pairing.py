"""Which two names in a sentence can be related at all, and so are put to the model."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detente.extraction.mentions.lexicon import STATE_WORDS, TITLES, introduces_place
from detente.extraction.mentions.sentences import Sentence
from detente.extraction.stance import together
from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.models.encoding import Context
from detente.news.voices import is_reported_clause
from detente.records import Mention
from detente.text import name_key

_DESCRIBING_WORDS = TITLES | STATE_WORDS | {"s", "of", "the", "new", "top", "house", "interim"}
_PLAIN_GAP = re.compile(r"(?!\. | -)[\w\s'’.-]*")
_LIST_WORDS = TITLES | {"and", "the", "e", "o", "a"}
_LIST_GAP = re.compile(r"\s*(,|/|&|and\b|e\b)[\w\s,]*")
_SECOND_VERB = re.compile(r",? (e|mas|and|but)(?= [a-zà-ÿ])|,(?= [a-z]+s )")
_REPORTS = re.compile(r"\b(que|that|says|said)\b|:")
_OPENS_CLAUSE = re.compile(r"[.;:]\s|\s[-–—|]\s|(,|\b(and|but|while|as|e|mas|enquanto))\W*(the )?$")
_CLAUSE_END = re.compile(r"[:;,|]|(?<=[a-z]{3})\.\s|[-–—]")
_OPENING_WORDS = _DESCRIBING_WORDS | {"both", "o", "a", "os", "as"}


class Question(NamedTuple):
    first: Mention
    second: Mention
    context: Context
    is_embedded: bool
    """The first name is inside what another actor does: "C asks A to back B"."""
    spans_stranger: bool
    """An unlinked person, who may be the real party, stands between the two."""
    is_own_country: bool
    """One is a politician or citizen of the other."""
    is_between_countries: bool
    first_is_person: bool
    simplified: Context | None = None
    """The pair's sentence less its other actors, who confuse the model."""
    is_later_in_list: bool = False
    """The second name follows another in a list, so it may open a new clause instead."""
    is_shortened: bool = False
    """A first verb and its object were cut from between the two."""
    is_mutual: bool = False
    """Whatever stance the first name has, the second has too."""
    is_joint: bool = False
    """The two act as one, as in "A and B sign a treaty"."""

    @property
    def wording(self) -> Context:
        """What the model is asked."""
        context = self.simplified or self.context
        return together.as_directed(context) if self.is_mutual else context


def questions(
    sentence: Sentence, mentions: Sequence[Mention], lang: str, kb: KnowledgeBase
) -> Iterator[Question]:
    """Every two actors, unless one is a mere place or description, or a third stands between."""

    gap = functools.partial(_gap, sentence)

    def ask(first: Mention, second: Mention, between: str, is_embedded: bool) -> Question:
        before, after = (
            sentence.plain[: first.start - sentence.start],
            sentence.plain[second.end - sentence.start :],
        )
        return Question(
            first,
            second,
            Context(before, between, after),
            is_embedded,
            spans_stranger=any(
                m.id is None and first.end < m.start < second.start for m in mentions
            ),
            is_own_country=_belongs(first, second, kb) or _belongs(second, first, kb),
            is_between_countries=kind_of(first, kb) is kind_of(second, kb) is Kind.COUNTRY,
            first_is_person=kind_of(first, kb) is Kind.PERSON,
            is_mutual=together.is_mutual(between, lang),
            is_joint=not is_embedded and together.is_agreement(between, lang),
        )

    parties = _parties(sentence, mentions, lang, kb)
    for number, party in enumerate(parties):
        earlier, later = parties[number - 1 : number] if number else [], parties[number + 1 :]
        leads = [gap(other[-1], party[0]) for other in earlier if other[-1].id != party[0].id]
        is_embedded = any(
            not (_OPENS_CLAUSE.search(lead) or is_reported_clause(lead, lang)) for lead in leads
        )
        within = [
            _with_deed(ask(first, second, gap(first, second), is_embedded), party, sentence, lang)
            for first, second in itertools.combinations(party, 2)
            if first.id != second.id
        ]
        yield from within
        if any(question.is_mutual for question in within):
            continue  # In "A and B clash over C", whoever comes next is no target.
        for first, second in itertools.product(party, *later[:1] or [[]]):
            if first.id != second.id:
                question = ask(first, second, gap(first, second), is_embedded)
                question = _without_lists(question, party, later[0], sentence)
                if later[1:] and gap(later[0][-1], later[1][0]) == " against ":
                    # "A backs B against C" is put to the model as "A backs B".
                    question = question._replace(simplified=question.wording._replace(after=""))
                yield question
        if len(later) > 1 and not _REPORTS.search(gap(party[-1], later[0][0])):
            # "A backs B and attacks C" is put to the model as "A attacks C".
            object_end = later[0][-1]
            joint = _SECOND_VERB.match(gap(object_end, later[1][0]))
            for first, second in itertools.product(party, later[1]):
                if joint and first.id != second.id:
                    between = gap(object_end, second)[joint.end() :]
                    yield ask(first, second, between, is_embedded)._replace(is_shortened=True)


def _without_lists(
    question: Question, party: list[Mention], others: list[Mention], sentence: Sentence
) -> Question:
    """Ask "A and B attack C and D" as "A attack D", if the lists are plainly subject and object."""
    first, second = question.first, question.second
    is_subject = _opens_clause(party, sentence) and (
        party[0].start == sentence.start or _is_joined(party, sentence)
    )
    is_inner = first is not party[-1], second is not others[0]
    if not any(is_inner) or (is_inner[0] and not is_subject):
        return question
    if is_inner[1] and not _is_joined(others, sentence):
        return question
    before, _, after = question.context
    if is_inner[1]:
        after = sentence.plain[others[-1].end - sentence.start :]
    return question._replace(
        context=question.context._replace(after=after),
        simplified=Context(before, _gap(sentence, party[-1], others[0]), after),
        is_later_in_list=is_inner[1],
    )


def _is_joined(party: list[Mention], sentence: Sentence) -> bool:
    """By "and", since a bare comma may part two clauses."""
    return len(party) > 1 and not {"and", "e"}.isdisjoint(_gap(sentence, *party[-2:]).split())


def _opens_clause(party: list[Mention], sentence: Sentence) -> bool:
    opening = _CLAUSE_END.split(sentence.plain[: party[0].start - sentence.start])[-1].split()
    return not any(word.islower() and word not in _OPENING_WORDS for word in opening)


def _with_deed(question: Question, party: list[Mention], sentence: Sentence, lang: str) -> Question:
    """For two names in one list: what they do together, if the list is its clause's subject."""
    if not _opens_clause(party, sentence):
        return question
    lead = sentence.plain[: party[0].start - sentence.start]
    deed = sentence.plain[party[-1].end - sentence.start :]
    if context := together.as_one_way(lead, deed, lang):
        # Among three or more, the sentence does not say who is at odds with whom.
        return question._replace(context=context, is_mutual=True) if len(party) == 2 else question
    return question._replace(is_joint=together.is_joint(deed, lang))


def _parties(
    sentence: Sentence, mentions: Sequence[Mention], lang: str, kb: KnowledgeBase
) -> list[list[Mention]]:
    """The actors in order, with "A, B and C" as one party to the sentence."""
    describing = {
        body
        for left, right in itertools.pairwise(mentions)
        if (body := _describing(left, right, _gap(sentence, left, right), kb))
    }
    parties: list[list[Mention]] = []
    for mention in mentions:
        if mention in describing or mention.id is None:
            continue
        lead = sentence.plain[: mention.start - sentence.start]
        if parties and _is_list(_gap(sentence, parties[-1][-1], mention)):
            parties[-1].append(mention)
        elif not (introduces_place(lead, lang) and kind_of(mention, kb) is Kind.COUNTRY):
            parties.append([mention])
    return parties


def _gap(sentence: Sentence, left: Mention, right: Mention) -> str:
    return sentence.plain[left.end - sentence.start : right.start - sentence.start]


def kind_of(mention: Mention, kb: KnowledgeBase) -> Kind:
    return kb[mention.id].kind if mention.id else Kind.PERSON


def _describing(left: Mention, right: Mention, gap: str, kb: KnowledgeBase) -> Mention | None:
    """The body in "Russia's Putin", "U.S. President Obama" or "Costa (PS)"."""
    people = kind_of(left, kb) is Kind.PERSON, kind_of(right, kb) is Kind.PERSON
    if people == (True, False) and gap.strip() == "(":
        return right
    is_title = _PLAIN_GAP.fullmatch(gap) and _DESCRIBING_WORDS.issuperset(name_key(gap).split())
    return left if people == (False, True) and is_title else None


def _is_list(gap: str) -> bool:
    return bool(_LIST_GAP.fullmatch(gap)) and _LIST_WORDS.issuperset(name_key(gap).split())


def _belongs(person: Mention, country: Mention, kb: KnowledgeBase) -> bool:
    qid = person.id or ""
    return country.id in (*kb[qid].items("P27"), *(term.country for term in kb.terms(qid)))
