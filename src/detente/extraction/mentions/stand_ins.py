"""Whether a demonym or a capital stands for a government, judged by the words beside it."""

import re

from detente.extraction.mentions.gazetteer import Hit, Sort
from detente.extraction.mentions.lexicon import ARTICLES, STATE_WORDS, TITLES
from detente.text import fold

# What governments do and cities do not.
_DIPLOMACY = re.compile(
    r"says|said|denies|denied|vows|vowed|agrees|agreed|insists|refuses|responds|retaliates"
    r"|(accus|urg|blam|criticis|criticiz|denounc|prais|welcom|impos|rebuk|pressur)(e|es|ed|ing)"
    r"|(warn|condemn|slam|reject|threaten|summon|expel|back|demand|defend|sanction)(s|l?ed|med)"
    r"|diz|acusa|avisa|condena|critica|rejeita|ameaca|apoia|nega|exige|expulsa|impoe|elogia"
)
_COUNTERPART = re.compile(r"(ties|talks|relations|tensions|row|dispute|relacoes) (with|com)")
_CLAUSE_WORDS = {"over", "for", "of", "on", "to", "and", "as", "after", "not", "de", "por", "e"}
_PREPOSITIONS = {"in", "at", "near", "to", "from", "of", "on", "em", "de", "para"}


def may_be_actor(hit: Hit, text: str, lang: str) -> bool:
    """False for a demonym or a capital that is only a nationality or a place."""
    if hit.sort is Sort.DEMONYM:
        return _demonym_is_state(text[: hit.start], text[hit.end :], lang)
    if hit.sort is Sort.CAPITAL:
        return _capital_is_state(text[: hit.start], text[hit.end :], lang)
    return True


def _demonym_is_state(before: str, after: str, lang: str) -> bool:
    """So in "Russian troops" and "governo russo", but not in "Russian tourist"."""
    if lang == "pt":
        return not STATE_WORDS.isdisjoint(fold(before).split()[-1:])
    following = fold(after).split()[:2] if after.startswith(" ") else []
    head = following[1:] if following and following[0] in TITLES - STATE_WORDS else following[:1]
    return not STATE_WORDS.isdisjoint(head)


def _capital_is_state(before: str, after: str, lang: str) -> bool:
    """So in "Moscow accuses" and "warns Moscow over", but not in "blast in Moscow"."""
    leading = [word for word in fold(before).split() if word not in ARTICLES[lang]][-2:]
    following = fold(after).split()[0] if re.match(r" \w", after) else ""
    if _PREPOSITIONS.intersection(leading[-1:]):
        return False
    if _DIPLOMACY.fullmatch(following):
        return True
    # Any other word after it may make it an adjective: "condemns Paris attacks".
    ends_phrase = following in _CLAUSE_WORDS or not (following or after.startswith(("-", "'", "’")))
    is_object = bool(leading) and bool(
        _DIPLOMACY.fullmatch(leading[-1]) or _COUNTERPART.fullmatch(" ".join(leading))
    )
    return ends_phrase and is_object
