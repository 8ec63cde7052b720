"""Wordings in which the model sees a stance, but the stance is not between these two actors."""

import itertools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from detente.extraction.mentions.lexicon import STATE_WORDS, TITLES
from detente.extraction.stance.hedges import is_game_or_market, is_hedged
from detente.extraction.stance.model import Judgement
from detente.extraction.stance.pairing import Question
from detente.extraction.stance.parsing import Parse, parse_pairs
from detente.records import Polarity
from detente.settings import Settings
from detente.text import fold

if TYPE_CHECKING:
    from spacy.tokens import Token

_ORGANS = STATE_WORDS | TITLES | {"board", "agency", "delegation", "campaign", "investigators"}
_OF = {"of", "de", "do", "da"}
_AIMED = re.compile(r" (a|à|ao|contra|para|em|against|to|for|on) ")
_COMPOUNDS = ("-led", "-backed", "-born", "-made", "-based", "-held")
_QUESTION = re.compile(r"((?!, (but|mas) )[^.!:“\"])*\?")
_VERDICT = re.compile(
    r" (is|was|has|lie[sd]|must|should|cannot|é|foi|era|está|tem|não|deve|devia|mente|mentiu)\b"
)
_WANTS = re.compile(r" (wants|asks|urges|expects|tells|presses|calls on) (the )?$")
_TOPIC = re.compile(r"\b(over|about|amid|regarding|into|sobre) (the |[oa] )?$")
_BYSTANDER = re.compile(r" \w+ .+ (alongside|beside|in front of|ao lado de|na presença de) $")
_NO_QUARREL = re.compile(
    r"\b(withdraw\w*|suspension of|lift(s|ed|ing)?|(complaint|lawsuit|case) (with|in|at|before)"
    r"|concerns at)\b"
)
_OTHER_CLAUSE = re.compile(r"\b(after|amid|because|while|following|despite|in response to)\b|;")
_SOMEONE_OF = re.compile(
    r"\b(assessor|adjunt[oa]|advogad[oa]|filh[oa]|irmão?|mulher|marido|pai|mãe|prim[oa]|amig[oa]"
    r"|motorista|sobrinh[oa]|ti[oa]|genro|cunhad[oa]|net[oa]|viúv[oa]|namorad[oa]|sóci[oa]|médic[oa])"
    r"(a|e?s)? d[eoa] $"
)
_NOT_THE_STATE = re.compile(
    r"(?:['’]s|-\w+)? ((?!(?:of|for|over|after|as|in|on|to|with|and|but) )\w+ )?"
    r"(rebel|opposition|militant|separatist|insurgent|protester|dissident"
    r"|activist|refugee|migrant|citizen|national|firm|compan(y|ie)|bank|m[ae]n|wom[ae]n"
    r"|aide|adviser|lawyer|son|daughter|wife|brother|governor|attack|bombing|blast|shooting)s?\b"
)


def find_doubtful(
    judged: Sequence[tuple[Question, Judgement]], lang: str, *, settings: Settings
) -> list[bool]:
    """For each pair, whether its wording forbids storing the stance."""
    doubts = [_is_doubtful(question, judgement) for question, judgement in judged]
    left = [i for i, (asked, _) in enumerate(judged) if not doubts[i] and _needs_parse(asked, lang)]
    parses = parse_pairs([judged[i][0].context for i in left], lang, settings=settings)
    for i, parse in zip(left, parses, strict=True):
        question, judgement = judged[i]
        doubts[i] = _joins_clauses(question, parse) or (
            lang == "en" and _only_modifies(parse, judgement)
        )
    return doubts


def _is_doubtful(question: Question, judgement: Judgement) -> bool:
    before, between, _ = question.wording
    after = question.context.after
    in_either_direction = (
        question.is_own_country,
        question.spans_stranger,
        judgement.is_reversed and not judgement.rules_reverse,  # Too often wrong to print.
        is_hedged(question.wording, judgement.polarity),
        question.is_between_countries and is_game_or_market(question.context),
        _SOMEONE_OF.search(between),
        between == ": " and not _is_quotation(question),
        judgement.polarity is Polarity.SUPPORT and _WANTS.match(between) and after[:4] == " to ",
        _QUESTION.match(after),
        after.startswith(_COMPOUNDS),
        _TOPIC.search(between),
        _BYSTANDER.match(between),
        _OTHER_CLAUSE.search(between),
        (question.is_joint or _NO_QUARREL.search(between))
        and judgement.polarity is Polarity.OPPOSITION,
        _NOT_THE_STATE.match(between) and len(between.split()) > 1,
    )
    if any(in_either_direction):
        return True
    return not judgement.is_reversed and bool(
        question.is_embedded or _only_possesses(before, between) or _NOT_THE_STATE.match(after)
    )


def _is_quotation(question: Question) -> bool:
    """The name before a colon is often the topic, but hardly a person's before a verdict."""
    before, _, after = question.context
    return question.first_is_person and not before and bool(_VERDICT.match(after))


def _needs_parse(question: Question, lang: str) -> bool:
    """English makes adjectives of names; a mutual deed has shown who its parties are."""
    if question.is_mutual:
        return False
    return lang == "en" or question.is_shortened or _ends_list(question)


def _only_possesses(before: str, between: str) -> bool:
    """As in "founder of A attacks B", but not "government of A" or "support of A for B"."""
    *phrase, last = ["", *fold(before).split()[-5:]]
    return last in _OF and _ORGANS.isdisjoint(phrase) and not _AIMED.match(between)


def _ends_list(question: Question) -> bool:
    return question.is_later_in_list or question.context.between.endswith((" e ", " and "))


def _joins_clauses(question: Question, parse: Parse) -> bool:
    """As in "A attacks C and B applauds", and in "A attacks C and allies of B"."""
    if question.is_shortened and not any(map(_is_verb, parse.between[:2])):
        return True
    return _ends_list(question) and any(map(_is_verb, parse.after[:1]))


def _is_verb(token: "Token") -> bool:
    return token.pos_ in ("VERB", "AUX")


def _only_modifies(parse: Parse, judgement: Judgement) -> bool:
    """As in "A rebels reject B", and in "A boosts B aid effort"."""
    if judgement.is_reversed:
        return False
    if any(map(_is_verb, parse.between)) and _modifies_other_noun(parse.between):
        return True
    # To attack a country's policy is to oppose it, but its name before a noun shows no support.
    return judgement.polarity is Polarity.SUPPORT and _modifies_other_noun(parse.after)


def _modifies_other_noun(following: list["Token"]) -> bool:
    words = (token for token in following if token.tag_ != "POS")
    phrase = list(itertools.takewhile(lambda t: t.pos_ in ("NOUN", "PROPN", "ADJ"), words))
    is_noun = any(token.pos_ != "ADJ" for token in phrase)
    return is_noun and _ORGANS.isdisjoint(fold(token.text) for token in phrase)
