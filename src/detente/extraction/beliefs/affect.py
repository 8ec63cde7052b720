"""The affect calculus: feeling towards a target, from its role in the parse and words' valence."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from detente.extraction.beliefs.clauses import (
    OBJECTS,
    PASSIVE_SUBJECTS,
    SUBJECTS,
    Modality,
    children,
    lemma,
    mood_of,
    subject_of,
)
from detente.extraction.cue_words import CUE_WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token

# On VADER's scale of -4 to 4. Milder words are mostly not meant as praise or blame.
_LEAST_VALENCE = 1.5
# VADER rates these, but they tell how someone is faring, and neither praise nor blame.
_CONDITIONS = """
    afraid angry anxious ashamed confident dead delighted depressed desperate disappointed eager
    excited fearful free frustrated furious glad grateful happy hopeful hurt ill injured interested
    lucky mad optimistic outraged pleased popular proud ready safe sad satisfied scared shocked sick
    sorry thankful thrilled tired troubled unhappy upset victim worried
"""


class Rule(StrEnum):
    ATTITUDE = "attitude"
    """In "she praised him" the feeling is the subject's. In the rest it is the speaker's."""
    PROPERTY = "property"
    """As in "he is a liar" and "the corrupt minister"."""
    AGENT = "agent"
    """As in "he ruined the country", and the reverse in "he fought corruption"."""
    PATIENT = "patient"
    """One to whom good is done, as in "they honoured him"."""


class Affect(NamedTuple):
    rule: Rule
    is_positive: bool
    word: "Token"
    """The word that carries it."""
    holder: "Token | None" = None
    """None for whoever says the word."""


def affects(target: "Token", lang: str) -> Iterator[Affect]:
    """All that the calculus finds. Only attitudes need no lexicon, which is in English."""
    yield from _attitude(target, lang)
    if lang != "en":
        return
    for word in children(target, "amod", "appos"):
        yield from _judged(Rule.PROPERTY, _phrase_valence(word), word)
    verb = target.head
    mood = mood_of(verb, lang)
    if mood.modality in (Modality.UNREAL, Modality.HEDGED):
        return
    if target.dep_ in SUBJECTS and lemma(verb) == "be":
        for word in children(verb, "acomp", "attr"):
            valence = _phrase_valence(word)
            # "Not good" is blame, but "not a criminal" is no praise.
            if valence > 0 or not mood.is_negated:
                yield from _judged(Rule.PROPERTY, -valence if mood.is_negated else valence, word)
    elif target.dep_ in SUBJECTS and not mood.is_negated:
        yield from _judged(Rule.AGENT, _deed_valence(verb), verb)
    elif target.dep_ in (*OBJECTS, *PASSIVE_SUBJECTS) and not mood.is_negated:
        yield from _judged(Rule.PATIENT, max(0, _valence(verb)), verb)


def _attitude(target: "Token", lang: str) -> Iterator[Affect]:
    cues, verb = CUE_WORDS[lang], target.head
    if lemma(verb) not in cues.favouring | cues.opposing:
        return
    if target.dep_ in PASSIVE_SUBJECTS:
        agents = (noun for by in children(verb, "agent") for noun in children(by, "pobj"))
        holder = next(agents, None) or next(iter(children(verb, "obl:agent")), None)
    else:
        holder = subject_of(verb) if target.dep_ in OBJECTS else None
    mood = mood_of(verb, lang)
    if holder and mood.modality in (Modality.PLAIN, Modality.FUTURE) and not mood.is_negated:
        yield Affect(Rule.ATTITUDE, lemma(verb) in cues.favouring, verb, holder)


def _judged(rule: Rule, valence: float, word: "Token") -> Iterator[Affect]:
    if valence:
        yield Affect(rule, valence > 0, word)


def _deed_valence(verb: "Token") -> float:
    """Harming the bad is good and helping it is bad; a neutral verb takes after its object."""
    deed, patient = _valence(verb), sum(map(_phrase_valence, children(verb, *OBJECTS)))
    if not deed:
        return patient
    return -deed if patient < 0 else deed


def _phrase_valence(head: "Token") -> float:
    """The worst word wins, as in "a great liar"."""
    valences = [v for word in (head, *children(head, "amod", "compound")) if (v := _valence(word))]
    return min(valences, default=0)


def _valence(word: "Token") -> float:
    if word.pos_ == "PROPN" or (word.is_title and not word.is_sent_start):
        return 0  # As in "the Supreme Court" and "Great Britain".
    valence = _lexicon().get(word.lower_, _lexicon().get(lemma(word), 0))
    return valence if abs(valence) >= _LEAST_VALENCE else 0


@cache
def _lexicon() -> Mapping[str, float]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return dict(SentimentIntensityAnalyzer().lexicon) | dict.fromkeys(_CONDITIONS.split(), 0.0)
