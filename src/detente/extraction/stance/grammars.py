"""The words on which the direction rules turn, in each language, in lower case."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Grammar:
    names: tuple[str, str]
    """Plain names that stand in for the pair, since unfamiliar ones mislead the parser."""
    participle: re.Pattern[str]
    """Headlines drop the auxiliary, and the tagger then takes participles for something else."""
    agent_words: frozenset[str]
    source_words: frozenset[str]
    stance_nouns: re.Pattern[str]
    """What one actor gets from another."""
    getting_verbs: re.Pattern[str]
    speech_verbs: re.Pattern[str]
    inverts_any_verb: bool = False


GRAMMARS = {
    "pt": Grammar(
        names=("Pedro", "Paulo"),
        participle=re.compile(r"\w+(ad|[ií]d)[oa]|(re)?eleit[oa]|expuls[oa]"),
        agent_words=frozenset({"por", "pelo", "pela", "pelos", "pelas"}),
        source_words=frozenset({"de", "do", "da", "dos", "das"}),
        stance_nouns=re.compile(
            r"(apoio|elogio|crítica|ataque|acusaç(ão|õe)|confiança|solidariedade|voto|convite"
            r"|escolha|aposta|candidat[oa]|alvo|mira|fogo|sanç(ão|õe)|ameaça|queixa|processo"
            r"|aval|bênção|ajuda|preferid[oa]|aplauso|reparo|censura|reprimenda|homenagem)s?"
        ),
        getting_verbs=re.compile(
            r"é|foi|será|está|t[eê]m|ter(á)?|teve|recus\w+|perd\w+"
            r"|(receb|recolh|ganh|conquist|merec|garant|cont|lev|enfrent|sofr|consegu|mant)\w+"
        ),
        speech_verbs=re.compile(
            r"diz|disse|afirma|acusa|defende|considera|sugere|garante|avisa|alerta|critica"
            r"|sustenta|responde|insiste|lamenta|admite|segundo"
        ),
        inverts_any_verb=True,
    ),
    "en": Grammar(
        names=("John", "Peter"),
        participle=re.compile(r"\w+ed|hit|shot|struck|stung|cut"),
        agent_words=frozenset({"by"}),
        source_words=frozenset({"from", "of"}),
        stance_nouns=re.compile(
            r"(support|backing|endorsement|praise|criticism|condemnation|rebuke|fire|attack|ire"
            r"|pressure|threat|warning|sanction|aid|help|approval|blessing|opposition|accusation"
            r"|backlash|protest|lawsuit|loan|boost|anger|wrath|outrage|applause|tariff|ban"
            r"|boycott|recognition|scorn|censure)s?"
        ),
        getting_verbs=re.compile(
            r"is|has|had|won|got|drew|lost|under|comes"
            r"|(win|get|draw|earn|gain|land|incur|spark|prompt|enjoy|obtain)(s|ed)?"
            r"|(fac|receiv|secur|los|provok)(e|es|ed|ing)"
        ),
        speech_verbs=re.compile(r"says|said|warns|claims|insists|argues|tells|according"),
    ),
}
