"""What the parse shows of a clause. English and Portuguese have different names for its parts."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from detente.extraction.cue_words import CUE_WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj",)
PASSIVE_SUBJECTS = ("nsubjpass", "nsubj:pass")
OBJECTS = ("dobj", "obj")
_AUXILIARIES = ("aux", "auxpass", "aux:pass", "cop")
_NOT_PREDICATES = (*_AUXILIARIES, "amod", "compound", "prep", "case", "fixed")
_COMPLEMENTS = ("ccomp", "xcomp", "csubj", "acl", "pcomp")
_OTHER_CLAUSES = ("advcl", "parataxis", "cc", "mark", "punct")


class Modality(StrEnum):
    PLAIN = "plain"
    FUTURE = "future"
    HEDGED = "hedged"
    UNREAL = "unreal"
    """Asked, commanded or supposed."""


class Mood(NamedTuple):
    modality: Modality
    is_negated: bool
    is_dependent: bool
    """Whether it is claimed depends on another word, as in "tried to leave"."""


def children(token: "Token", *labels: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in labels]


def lemma(token: "Token") -> str:
    """Without a Portuguese clitic, which the lemmatiser leaves after a space."""
    return token.lemma_.lower().partition(" ")[0]


def is_predicate(token: "Token") -> bool:
    is_verb = token.pos_ in ("VERB", "AUX") and token.dep_ not in _NOT_PREDICATES
    return (is_verb and not _is_modal_verb(token)) or bool(children(token, "cop"))


def is_copular(token: "Token") -> bool:
    return lemma(token) == "be" or bool(children(token, "cop"))


def subject_of(verb: "Token") -> "Token | None":
    """Its own, or that of the verb to which "and" joins it."""
    while not (subjects := children(verb, *SUBJECTS)) and verb.dep_ == "conj":
        verb = verb.head
    return subjects[0] if subjects else None


def clause_of(predicate: "Token") -> list["Token"]:
    """The predicate with its arguments, and without the clauses that are only joined to it."""
    top = predicate.head if _is_modal_verb(predicate.head) else predicate
    parts = [
        child
        for child in top.children
        if child.dep_ not in _OTHER_CLAUSES and not (child.dep_ == "conj" and is_predicate(child))
    ]
    return [top, *(token for part in parts for token in part.subtree if not token.is_punct)]


def mood_of(predicate: "Token", lang: str, within: frozenset[int] | None = None) -> Mood:
    """`within` numbers the tokens of someone's words; what lies outside them has no say."""
    cues = CUE_WORDS[lang]
    chain = list(_sharing_a_mood(predicate, within))
    helpers = [child for verb in chain for child in children(verb, *_AUXILIARIES, "mark", "advmod")]
    words = {lemma(word) for word in (*helpers, *filter(_is_modal_verb, chain))}
    verbs = [*chain, *(helper for helper in helpers if helper.dep_ in _AUXILIARIES)]
    forms = {feature for verb in verbs for feature in verb.morph}
    top = chain[-1]
    is_governed = top.dep_ != "ROOT" and (within is None or top.head.i in within)
    is_finite = "VerbForm=Fin" in forms or any(verb.tag_ == "MD" for verb in verbs)
    if words & cues.unreal or _is_asked_or_supposed(top, lang, within):
        modality = Modality.UNREAL
    elif words & (cues.hedges | cues.hearsay) or "Mood=Cnd" in forms:
        modality = Modality.HEDGED
    elif words & cues.future or "Tense=Fut" in forms:
        modality = Modality.FUTURE
    else:
        modality = Modality.PLAIN
    is_dependent = is_governed and (
        top.dep_ in _COMPLEMENTS or not is_finite or "Mood=Sub" in forms
    )
    return Mood(modality, any(_is_negated(verb, lang) for verb in chain), is_dependent)


def _sharing_a_mood(predicate: "Token", within: frozenset[int] | None) -> Iterator["Token"]:
    """The verb, then those whose helpers cover it too: "may resign and leave", "pode sair"."""
    yield predicate
    for head in predicate.ancestors:
        is_bare = not children(predicate, *SUBJECTS, *PASSIVE_SUBJECTS, "aux")
        is_joined = predicate.dep_ == "conj" and is_bare and "VerbForm=Fin" not in predicate.morph
        is_outside = within is not None and head.i not in within
        if is_outside or not (is_joined or (predicate.dep_ == "xcomp" and _is_modal_verb(head))):
            return
        yield (predicate := head)


def _is_modal_verb(token: "Token") -> bool:
    """Portuguese parses "pode sair" with the modal as the head."""
    return lemma(token) in ("poder", "dever", "ir") and bool(children(token, "xcomp"))


def _is_negated(verb: "Token", lang: str) -> bool:
    arguments = children(verb, *SUBJECTS, *PASSIVE_SUBJECTS, *OBJECTS, "attr")
    determiners = [word for argument in arguments for word in children(argument, "det")]
    words = (*children(verb, "neg", "advmod"), *arguments, *determiners)
    return any(
        word.lower_ in CUE_WORDS[lang].negations
        and word.doc[word.i + 1 : word.i + 2].text not in ("only", "just", "só", "apenas")
        for word in words
    )


def _is_asked_or_supposed(verb: "Token", lang: str, within: frozenset[int] | None) -> bool:
    """In a question or a command, or on either side of an "if"."""
    sentence = [token for token in verb.sent if within is None or token.i in within]
    marks = [token.text for token in sentence if token.text in (".", "!", "?")]
    governors = [verb, *(head for head in verb.ancestors if within is None or head.i in within)]
    is_command = verb.tag_ == "VB" and verb.dep_ == "ROOT" and not children(verb, *SUBJECTS, "aux")
    return (
        marks[-1:] == ["?"]
        or is_command
        or any(
            lemma(mark) in CUE_WORDS[lang].unreal
            for clause in (*governors, *children(verb, "advcl"))
            for mark in children(clause, "mark")
        )
    )
