"""How firmly the source of a scope holds to an event or relation in it."""

from typing import TYPE_CHECKING, NamedTuple

from detente.extraction.beliefs.clauses import Modality, Mood, children, is_predicate, mood_of
from detente.extraction.beliefs.names import Candidate
from detente.extraction.beliefs.scopes import Attitude, Scope
from detente.private_states import Value

if TYPE_CHECKING:
    from spacy.tokens import Token

SURE = 1.5
"""The least rating of what is taken as fact; it is half way from "unknown" to "surely"."""


class Belief(NamedTuple):
    value: Value
    is_negated: bool = False


def claim_in(scope: Scope, candidate: Candidate, lang: str) -> Belief | None:
    """What the words claim, whoever holds them. None for a question, a wish or the like."""
    if scope.attitude is Attitude.NONE:
        return None
    head = candidate.head
    if not is_predicate(head):
        return _of_noun(scope, candidate, lang)
    if is_uncredited_complement(scope, head):
        return None
    mood = mood_of(head, lang, scope.tokens)
    helpers = [word.lower_ for word in children(head, "aux", "mark")]
    mood = mood._replace(is_dependent=mood.is_dependent or "to" in helpers)
    if scope.credits and _is_whole_content(scope, candidate):
        if not (helpers or "VerbForm=Fin" in head.morph):
            return _of_clause(mood, SURE)  # "Denied taking", "accused of lying": no rating fits.
        if "to" in helpers and "have" not in helpers:
            return None  # "Told her to go" claims nothing, where "claims to have gone" does.
    return _of_clause(mood, scope.reading.ratings.get(head.i, -SURE))


def held_with(attitude: Attitude, claim: Belief, *, is_main: bool) -> Belief | None:
    """The source's own belief. To deny or doubt a sentence says nothing of its lesser clauses."""
    match attitude:
        case Attitude.SAYS:
            return claim
        case Attitude.SUSPECTS:
            return claim._replace(value=Value.NON_COMMITTED)
        case Attitude.DENIES if is_main:
            return claim._replace(is_negated=not claim.is_negated)
        case Attitude.DOUBTS if is_main:
            return Belief(Value.NON_COMMITTED, not claim.is_negated)
    return None


def is_main(scope: Scope, candidate: Candidate) -> bool:
    """Whether no other predicate of the scope governs it."""
    governors = (head for head in candidate.head.ancestors if head.i in scope.tokens)
    return is_predicate(candidate.head) and not any(map(is_predicate, governors))


def is_uncredited_complement(scope: Scope, verb: "Token") -> bool:
    """As after "it is false that", or after a "said" that was missed: it may be nobody's claim."""
    while verb.dep_ == "conj" and verb.head.i in scope.tokens:
        verb = verb.head
    is_complement = verb.dep_ == "ccomp" or (verb.dep_ == "acl" and bool(children(verb, "mark")))
    return is_complement and verb.head.i in scope.tokens


def _is_whole_content(scope: Scope, candidate: Candidate) -> bool:
    return candidate.head.dep_ != "ROOT" and is_main(scope, candidate)


def _of_clause(mood: Mood, rating: float) -> Belief | None:
    """A rating says only whether it has happened; the parse tells "may" and "will" from "not"."""
    if mood.modality is Modality.UNREAL:
        return None
    if mood.modality is not Modality.PLAIN or mood.is_negated:
        if mood.is_dependent:
            return None
        is_firm = mood.modality is not Modality.HEDGED
        return Belief(Value.COMMITTED if is_firm else Value.NON_COMMITTED, mood.is_negated)
    if rating >= SURE:
        return Belief(Value.COMMITTED)
    return Belief(Value.NON_COMMITTED) if rating > 0 and not mood.is_dependent else None


def _of_noun(scope: Scope, candidate: Candidate, lang: str) -> Belief | None:
    """Rich ERE's triggers may be nouns, which nothing rates; its own realis and the clause tell."""
    verbs = (head for head in candidate.head.ancestors if head.i in scope.tokens)
    verb = next(filter(is_predicate, verbs), None)
    modality = mood_of(verb, lang, scope.tokens).modality if verb else Modality.PLAIN
    if candidate.annotation and candidate.annotation.realis == "other":
        return Belief(Value.NON_COMMITTED) if modality is Modality.HEDGED else None
    return Belief(Value.COMMITTED)
