"""Rules over spaCy's parse for the pairs in which the second name holds the stance.

The three rules are Batista's (2023), with English counterparts. Where none fires, the stance
runs from the first name to the second.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from detente.extraction.mentions.lexicon import TITLES
from detente.models.encoding import Context
from detente.models.spacy_pipelines import load_pipeline
from detente.settings import Settings
from detente.text import name_key

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True, slots=True)
class _Grammar:
    names: tuple[str, str]
    """Plain names that stand in for the pair, since unfamiliar ones mislead the parser."""
    agent_words: frozenset[str]
    source_words: frozenset[str]
    fillers: frozenset[str]
    """What may stand between a preposition and its name."""
    stance_nouns: re.Pattern[str]
    """Nouns for what one actor gets from another."""


_GRAMMARS = {
    "pt": _Grammar(
        names=("Pedro", "Paulo"),
        agent_words=frozenset({"por", "pelo", "pela", "pelos", "pelas"}),
        source_words=frozenset({"de", "do", "da", "dos", "das"}),
        fillers=TITLES,
        stance_nouns=re.compile(
            r"(apoio|elogio|critica|ataque|acusac(ao|oe)|confianca|solidariedade|voto|convite"
            r"|escolha|aposta|candidat[oa]|mandatari[oa]|alvo|mira|fogo|sanc(ao|oe)|ameaca|queixa"
            r"|aval|bencao|ajuda|preferid[oa]|aplauso|reparo|censura|raspanete|homenagem)s?"
        ),
    ),
    "en": _Grammar(
        names=("John", "Peter"),
        agent_words=frozenset({"by"}),
        source_words=frozenset({"from", "of"}),
        fillers=TITLES | {"the"},
        stance_nouns=re.compile(
            r"(support|backing|endorsement|praise|criticism|condemnation|rebuke|fire|attack|ire"
            r"|pressure|threat|warning|sanction|aid|help|approval|blessing|opposition|accusation"
            r"|backlash|protest|lawsuit|loan|boost|anger|wrath)s?"
        ),
    ),
}
_ATTRIBUTION = re.compile(r"""[,"”»’'–—-]\s*(\w+|according to)\s+(?:the |[oa] )?$""")
_TRAILING_VERB = re.compile(r"\s+(?:says|said|warns|claims)\W*$")


def find_reversed(contexts: Sequence[Context], lang: str, *, settings: Settings) -> list[bool]:
    """For each pair, whether the stance runs from the second name to the first."""
    grammar = _GRAMMARS[lang]
    # Each rule needs certain words before the second name, so most pairs need no parse.
    doubtful = [context for context in dict.fromkeys(contexts) if _may_reverse(context, grammar)]
    if not doubtful:
        return [False] * len(contexts)
    first, second = grammar.names
    texts = (f"{c.before}{first}{c.between}{second}{c.after}" for c in doubtful)
    docs = load_pipeline(lang, settings=settings).pipe(texts, disable=["ner"], batch_size=128)
    found = {c for c, doc in zip(doubtful, docs, strict=True) if _is_reversed(c, doc, grammar)}
    return [context in found for context in contexts]


def _may_reverse(context: Context, grammar: _Grammar) -> bool:
    words = [word for word in name_key(context.between).split() if word not in grammar.fillers]
    return bool(
        grammar.agent_words.intersection(words[-4:])
        or (grammar.source_words.intersection(words[-1:]) and _stance_noun(words[-4:], grammar))
        or _ATTRIBUTION.search(context.between)
        or _TRAILING_VERB.match(context.after)
    )


def _stance_noun(words: Sequence[str], grammar: _Grammar) -> bool:
    return any(map(grammar.stance_nouns.fullmatch, words))


def _is_reversed(context: Context, doc: "Doc", grammar: _Grammar) -> bool:
    start = len(context.before) + len(grammar.names[0])
    between = [
        token
        for token in doc
        if start <= token.idx < start + len(context.between)
        and name_key(token.text) not in grammar.fillers
    ]
    return bool(between) and (
        _passive_voice(between, grammar)
        or _verb_then_name(context, between)
        or _noun_then_name(between, grammar)
    )


def _passive_voice(between: list["Token"], grammar: _Grammar) -> bool:
    """ "A praised by B", but not "A attacks the plan proposed by B"."""
    rest = list(between)
    # The agent may be one of a list: "A condemned by France and B".
    while rest and rest[-1].lower_ not in grammar.agent_words:
        if rest.pop().pos_ not in ("PROPN", "CCONJ", "PUNCT", "ADJ"):
            return False
    verbs = [token for token in rest if token.pos_ == "VERB" or _is_participle(token)]
    return bool(verbs) and _is_participle(verbs[0])


def _is_participle(token: "Token") -> bool:
    # Headlines drop the auxiliary, and the tagger then takes participles for something else.
    return (
        "Part" in token.morph.get("VerbForm", [])
        and token.tag_ != "VBG"
        or (
            token.is_lower
            and token.lower_.endswith(("ado", "ada", "ido", "ida", "ed"))
            and token.pos_ != "NOUN"
        )
    )


def _verb_then_name(context: Context, between: list["Token"]) -> bool:
    """ "A lies, says B", and in English also "A lies, B says"."""
    if _TRAILING_VERB.match(context.after):
        return between[-1].is_punct
    attribution = _ATTRIBUTION.search(context.between)
    ends_clause = not context.after[:2].strip().isalpha()
    if not attribution or not ends_clause or len(between) < 3:
        return False
    return attribution[1] == "according to" or between[-1].pos_ in ("VERB", "AUX")


def _noun_then_name(between: list["Token"], grammar: _Grammar) -> bool:
    """ "A wins the backing of B"."""
    if between[-1].lower_ not in grammar.source_words:
        return False
    words = [name_key(t.text) for t in between[:-1] if t.pos_ != "ADJ" and not t.is_punct]
    return _stance_noun(words[-1:], grammar)
