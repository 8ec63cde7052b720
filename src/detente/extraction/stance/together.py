"""What two actors do together: to each other ("trade accusations"), or as one ("sign a deal")."""

import re
from dataclasses import dataclass

from detente.models.encoding import Context


@dataclass(frozen=True, slots=True)
class _Wording:
    """Each pattern is matched where the verb phrase starts, so "fail to agree" is no agreement."""

    lead_in: re.Pattern[str]
    """What may come before the verb without putting it in doubt."""
    with_word: str
    each_other: re.Pattern[str]
    mutual: re.Pattern[str]
    agreement: re.Pattern[str]
    shared_position: re.Pattern[str]
    """Joint only where both actors are its subject: "A criticises the deal with B" is not."""


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(patterns)})(?![\w-])", re.IGNORECASE)


def _verbs(stems: str) -> str:
    """English verbs in the present and the regular past."""
    return rf"(?:{'|'.join(stem.removesuffix('e') for stem in stems.split())})(?:e?s|e?d|e)?"


def _within(words: int) -> str:
    return rf"(?: (?!(?:on|over|in) )[^\s,;:]+){{0,{words}}}? "


_WORDINGS = {
    "en": _Wording(
        lead_in=re.compile(r" (?:(?:have|has|both|also|again|formally|officially|each) )*"),
        with_word="with",
        each_other=re.compile(r"\b(?:each other|one another)(?![\w'’])"),
        mutual=_any(
            _verbs("clash spar feud quarrel bicker squabble tussle"),
            _verbs("trade exchange swap")
            + _within(1)
            + r"(?:(?:barb|accusation|insult|blow|threat|attack|jab|shot|compliment)s"
            r"|(?:gun)?fire|blame|praise)",
            r"(?:are |is |remains? |still )?at (?:odds|loggerheads)",
        ),
        agreement=_any(
            rf"(?:to |will )?{_verbs('agree cooperate collaborate')}(?! to disagree)",
            r"(?:to |will )?"
            + _verbs("sign ink reach strike struck seal clinch conclude finalize ratify form")
            + _within(5)
            + r"(?:deal|agreement|accord|pact|treaty|contract|alliance|coalition|partnership)s?",
            r"(?:to |will |vows? to |pledges? to )?"
            + _verbs("restore establish re-establish deepen boost strengthen expand cement")
            + _within(2)
            + r"(?:ties|relations|cooperation|alliance|partnership)",
            r"(?:to |will )?"
            + _verbs("hold held conduct begin began start launch stage")
            + _within(3)
            + r"(?:drill|exercise|war game)s?",
            r"(?:to |will )?(?:jointly|join(?:s|ed)? (?:forces|hands)|team(?:s|ed)? up)",
            r"(?:to |will )?"
            + _verbs("hold held issue release launch conduct announce plan pledge vow")
            + _within(1)
            + "joint",
        ),
        shared_position=_any(
            _verbs(
                "accuse back block condemn criticise criticize demand denounce endorse oppose "
                "praise press propose sign slam support urge veto warn welcome"
            ),
            r"call(?:ed)? (?:for|on)",
            _verbs("impose announce launch")
            + _within(2)
            + r"(?:sanctions|air ?strikes) (?:on|against)",
        ),
    ),
    "pt": _Wording(
        lead_in=re.compile(r" (?:(?:já|também|voltam? a) )*"),
        with_word="com",
        each_other=re.compile(
            r"-se mutuamente\b|(?:(?<=acusam)|(?<=atacam)|(?<=criticam))-se\b"
            r"|\buma? (?:[ao]|ao|à|d[oa]) outr[oa]\b"
        ),
        mutual=_any(
            r"troca(?:m|r|ram)?"
            + _within(1)
            + r"(?:acusações|críticas|ataques|insultos|farpas|ameaças|elogios)",
            r"(?:estão |está )?(?:às turras|em (?:desacordo|conflito|guerra|rota de colisão))",
        ),
        agreement=_any(
            r"(?:assin|acord|concord)(?:am?|aram|ou)",
            r"(?:cheg|fech|sel|firm|anunci|form)(?:am?|aram|ou)"
            + _within(1)
            + r"(?:acordo|pacto|aliança|coligação|entendimento)",
            r"(?:estão |está )?(?:de acordo|em sintonia|unidos|juntos (?:contra|pel[oa]))",
        ),
        shared_position=_any(
            r"(?:acus|apel|apoi|avis|conden|contest|critic|elogi|felicit|pression|recus|rejeit)am",
            r"defendem|exigem|pedem|propõem|querem|saúdam|contra",
        ),
    ),
}
_DOUBT = re.compile(
    r"\?|\b(?:no|not|the other|each other|one another|rival|opposing|opposite|competing|different"
    r"|separate|não|diferentes|opost[oa]s)\b"
)
_EXCHANGE = re.compile(r" (?:trad|exchang|swap)\w* (.+) with $")
_THIRD_PARTY = re.compile(r"\b(?:with|against|com|contra)\b|^ pel[oa]s?\b")
_CLAUSE_END = re.compile(r"[;:]|, | (?:as|after|amid|but|despite|while|that|que|mas|após) ")


def as_one_way(before: str, deed: str, lang: str) -> Context | None:
    """A mutual deed in the only form that the model knows, or None if the deed is not mutual.

    "A and B accuse each other" becomes "A accuse B", and "A and B clash" "A clash with B".
    """
    wording = _WORDINGS[lang]
    if found := wording.each_other.search(_first_clause(deed)):
        return Context(before, f"{deed[: found.start()].rstrip()} ", deed[found.end() :])
    found = _opens(wording.mutual, deed, wording)
    # In "A and B clash with C" the two are on one side.
    if found and not _THIRD_PARTY.search(_first_clause(deed[found.end() :])):
        return Context(before, f"{deed[: found.end()]} {wording.with_word} ", deed[found.end() :])
    return None


def as_directed(context: Context) -> Context:
    """Put "A trades insults with B" as "A directs insults at B", since to trade is neutral."""
    return context._replace(between=_EXCHANGE.sub(r" directs \1 at ", context.between))


def is_mutual(between: str, lang: str) -> bool:
    """As in "A trades accusations with B"."""
    wording = _WORDINGS[lang]
    found = _opens(wording.mutual, between, wording)
    return found is not None and between[found.end() :].split()[:1] == [wording.with_word]


def is_joint(deed: str, lang: str) -> bool:
    """Whether two actors who are both the subject of `deed` act as one."""
    wording = _WORDINGS[lang]
    patterns = wording.agreement, wording.shared_position
    is_plain = not _DOUBT.search(_first_clause(deed))
    return is_plain and any(_opens(pattern, deed, wording) for pattern in patterns)


def is_agreement(between: str, lang: str) -> bool:
    """As in "A signs a treaty with B"."""
    wording = _WORDINGS[lang]
    last = [word for word in between.split() if word not in ("the", "o", "a")][-1:]
    if last != [wording.with_word] or _DOUBT.search(between) or _CLAUSE_END.search(between):
        return False
    return _opens(wording.agreement, between, wording) is not None


def _opens(pattern: re.Pattern[str], deed: str, wording: _Wording) -> re.Match[str] | None:
    lead_in = wording.lead_in.match(deed)
    return pattern.match(deed, lead_in.end()) if lead_in else None


def _first_clause(deed: str) -> str:
    return _CLAUSE_END.split(deed, maxsplit=1)[0]
