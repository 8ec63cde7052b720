"""Wordings that hold a stance's words but do not assert it: denials, conditions, sport, markets."""

import re

from detente.models.encoding import Context
from detente.records import Polarity


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?!\w)", re.IGNORECASE)


# These three govern the stance only where they follow the first name or open the sentence.
_MODAL = _words(
    r" (?:\w+ly |também |ainda |só |não )?(?:may|might|could|should|would|must|considers|mulls"
    r"|weighs|(?:hopes|wants|is expected|is likely|is urged|threatens) to (?:back|support|endorse)"
    r"|(?:gostaria|gostava) de \w+[aei]r"
    r"|(?:pode|poderá|poderia|deve|deverá|deveria|devia|admite|pondera|equaciona) \w+[aei]r)"
)
_DENIAL = _words(
    r" (?:denies|denied) \w+ing| (?:declines?|declined|refuses?|refused|fails?|failed) to"
    r" (?:criticis|criticiz|condemn|attack|blame|denounc)\w*"
    r"| (?:nega|negou|desmente|desmentiu) (?:ter|que|(?:o |qualquer )?(?:apoio|ataque|crítica)s?)"
    r"| (?:não|nunca|recusa|(?:recusa|escusa|abstém)-se (?:a|de)|evita)"
    r" (?:critic|atac|conden|acus)\w+"
)
_CONDITION = _words(r"(?:.*[:,] )?(?:if|unless|whether|se|caso)(?: the| [oa])? $")
_NEGATION = _words(r"\b(?:não|nunca|not|never|no longer)|n['’]t")

_GAME_OR_MARKET = _words(
    r"\b(?:olympics(?=-)|soccer|rugby|cricket|tennis|hockey|football|basketball|wickets?|innings"
    r"|extra time|half-?time|opener|derby|shoot-?out"
    r"|whistle|striker|penalties|qualifier|(?:semi|quarter)-?finals?|world cup|(?<!arab )league"
    r"|\d{1,2}-\d{1,2}(?= *(?:$|[,.]|(?:in|to|at|win|n[oa]|em)\b))"
    r"|stocks|shares|equities|bourses?|yields|futures|traders"
    r"|futebol|golos?|mundial de|meias?-fina(?:l|is)|bolsas?|acções|ações|cotadas|juros)"
)
_POLITICAL_VERB = _words(
    r"\b(?:accus|acus|condemn|conden|critic|prais|elogi|sanction|blam|culp|denounc|denunci|slam"
    r"|congratulat|felicit|endors|diz|say)\w*"
)


def is_hedged(context: Context, polarity: Polarity) -> bool:
    """Denied, wished for or conditional. "A does not back B" may still be opposition."""
    before, between, after = context
    negated = _NEGATION.search(between) or _NEGATION.search(" ".join(after.split()[:1]))
    return bool(
        _MODAL.match(between)
        or _DENIAL.match(between)
        or _CONDITION.match(before)
        or (negated and polarity is Polarity.SUPPORT)
    )


def is_game_or_market(context: Context) -> bool:
    """Teams and markets go by their countries' names, and attack or support each other too."""
    return bool(_GAME_OR_MARKET.search(" ".join(context))) and not _POLITICAL_VERB.search(
        context.between
    )
