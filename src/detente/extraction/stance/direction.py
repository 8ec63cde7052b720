"""Rules over spaCy's parse for the pairs in which the second name holds the stance.

The three rules are Batista's (2023), with English counterparts. Where none fires, the stance
runs from the first name to the second.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from detente.extraction.mentions.lexicon import TITLES
from detente.extraction.stance.grammars import GRAMMARS, Grammar
from detente.extraction.stance.parsing import Parse, parse_pairs
from detente.models.encoding import Context
from detente.settings import Settings
from detente.text import fold

if TYPE_CHECKING:
    from spacy.tokens import Token

_WORD = re.compile(r"\w+")
_FILLERS = TITLES | {"the"}
_CLAUSE_BREAK = re.compile(r"""[,"”»’'–—-]\s*(\w+)(?: to)?\s+(?:the |[oa] )?$""")
_BYLINE = re.compile(r"\w\W*(:| -) $")
_TOWARDS = {"a", "à", "ao", "às", "aos", "contra", "para", "como", "against", "to"}
_NEW_CLAUSE = {":", "que", "that"}


def find_reversed(contexts: Sequence[Context], lang: str, *, settings: Settings) -> list[bool]:
    """For each pair, whether the stance runs from the second name to the first."""
    grammar = GRAMMARS[lang]
    # Each rule needs certain words beside the second name, so most pairs need no parse.
    doubtful = [context for context in dict.fromkeys(contexts) if _may_reverse(context, grammar)]
    parses = parse_pairs(doubtful, lang, settings=settings)
    found = {c for c, parse in zip(doubtful, parses, strict=True) if _reverses(c, parse, grammar)}
    return [context in found for context in contexts]


def _may_reverse(context: Context, grammar: Grammar) -> bool:
    before, after = _words(context.between)[-4:], _words(context.after)[:2]
    return bool(
        grammar.agent_words.intersection(before)
        or any(map(grammar.stance_nouns.fullmatch, before + after))
        or any(map(grammar.speech_verbs.fullmatch, before[-1:] + after[:1]))
        or _CLAUSE_BREAK.search(context.between)
        or _BYLINE.search(context.between)
    )


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if fold(word) not in _FILLERS]


def _reverses(context: Context, parse: Parse, grammar: Grammar) -> bool:
    between = [token for token in parse.between if fold(token.text) not in _FILLERS]
    return bool(between) and (
        _passive_voice(between, grammar)
        or _verb_and_speaker(context, between, grammar)
        or _noun_and_giver(context, between, grammar)
    )


def _passive_voice(between: list["Token"], grammar: Grammar) -> bool:
    """As in "A praised by B", but not "A attacks the plan proposed by B"."""
    rest = list(between)
    # The agent may be one of a list: "A condemned by France and B".
    while rest and rest[-1].lower_ not in grammar.agent_words:
        if rest.pop().pos_ not in ("PROPN", "CCONJ", "PUNCT", "ADJ"):
            return False
    for token in rest:
        is_tagged = "Part" in token.morph.get("VerbForm", []) and token.tag_ != "VBG"
        if is_tagged or (token.pos_ != "NOUN" and grammar.participle.fullmatch(token.text)):
            # After "A: " or "For A, " the participle has a subject of its own.
            return not (rest[0].is_punct and token.nbor(-1).pos_ == "NOUN")
        if token.pos_ == "VERB":
            return False
    return False


def _verb_and_speaker(context: Context, between: list["Token"], grammar: Grammar) -> bool:
    """As in "A lied, says B", "A lied, B says" and "A lied: B"."""
    after = _words(context.after)
    if after and grammar.speech_verbs.fullmatch(after[0]):
        return between[-1].is_punct and len(after) < 4
    if context.after.lstrip()[:1].isalnum():
        return False
    has_verb = any(token.pos_ in ("VERB", "AUX") for token in between[:-1])
    if _BYLINE.search(context.between):
        return has_verb and not after
    if not has_verb and not _words(context.before):
        return False
    if found := _CLAUSE_BREAK.search(context.between):
        # In English any other verb has the first name as its subject: "A backs C, condemns B".
        is_inverted = grammar.inverts_any_verb and between[-1].pos_ == "VERB"
        return is_inverted or bool(grammar.speech_verbs.fullmatch(found[1]))
    return between[-1].lower_ in ("diz", "afirma")


def _noun_and_giver(context: Context, between: list["Token"], grammar: Grammar) -> bool:
    """As in "A wins the backing of B" and "A wins B's backing"."""
    if _NEW_CLAUSE.intersection(token.lower_ for token in between):
        return False
    verbs = [t for t in between if t.pos_ == "VERB" or grammar.getting_verbs.fullmatch(t.lower_)]
    gets = bool(verbs) and bool(grammar.getting_verbs.fullmatch(verbs[-1].lower_))
    if between[-1].lower_ not in grammar.source_words:
        follows = any(map(grammar.stance_nouns.fullmatch, _words(context.after)[:2]))
        return gets and follows and verbs[-1] is between[-1]
    heads = [token for token in between[:-1] if token.pos_ != "ADJ" and not token.is_punct]
    if not heads or not grammar.stance_nouns.fullmatch(heads[-1].lower_):
        return False
    # "Criticism of B" is aimed at B, and in "críticas de B ao plano" it is aimed past A.
    aimed_elsewhere = between[-1].lower_ == "of" or _TOWARDS.intersection(_words(context.after)[:1])
    return gets or not verbs or not aimed_elsewhere
