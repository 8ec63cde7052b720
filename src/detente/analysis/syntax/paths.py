"""What the event model reads in a sentence: the dependency path from one actor to another."""

from collections.abc import Iterator
from typing import NamedTuple

from detente.analysis.syntax.tree import CLAUSES_OF_A_NOUN, SUBJECTS, Word
from detente.analysis.syntax.verbs import infinitive
from detente.extraction.mentions.lexicon import STATE_WORDS
from detente.text import fold

_NAMING = frozenset({"compound", "amod", "poss", "appos", "conj", "flat", "flat:name"})
"""By these a name speaks for a larger phrase: "Russian jets", "Iran and Syria"."""
_SHARING_A_SUBJECT = frozenset({"conj", "advcl"})
_AGENTS = frozenset({"agent", "obl:agent"})
_DIRECT_OBJECTS = frozenset({"dobj", "obj"})
_OWN_PRONOUNS = frozenset({"it", "he", "she", "they"})
_MOST_STEPS = 3
_NOT = {"en": "not", "pt": "não"}
_GAP = "…"


class VerbPath(NamedTuple):
    verb: str
    text: str
    """With the source before it and the receiver after, it reads as a clause: "meet with"."""

    @property
    def outline(self) -> "VerbPath":
        """What it shares with other paths, if it is too rare to stand alone: "sell …"."""
        words = self.text.split()
        start = words[: words.index(self.verb) + 1]
        return self if start == words else VerbPath(self.verb, " ".join([*start, _GAP]))


def find_path(source: Word, receiver: Word, lang: str) -> VerbPath | None:
    """The short path from a verb whose subject, or agent, is the source down to the receiver."""
    doers, word = set(_phrase(source)), list(_phrase(receiver))[-1]
    if word in doers:
        return None
    for verb in _said_of(word):
        if doers.intersection(_agents(verb)):
            return _path([verb], [], lang)
    chain, marks = [], _markers(word)
    if word.dep in SUBJECTS and word.head and word.head.dep == "ccomp":
        # In "A urges B to stop" and "A says that B lied", the rest is what B does.
        word = word.head
        marks = [mark for mark in _markers(word) if mark in ("that", "que")]
    while word.head and word.dep not in SUBJECTS:
        word = word.head
        chain.append(word)
        if word.pos in ("VERB", "AUX") and doers.intersection(_doers(word)):
            return None if _is_passive(word) else _path(chain[::-1], marks, lang)
    return None


def _phrase(name: Word) -> Iterator[Word]:
    """The name, and each noun above it that the name stands for."""
    yield name
    head = name.head
    if head and name.dep == "pobj" and head.lemma == "of":
        head, marks = head.head, ["of"]
    else:
        marks = _markers(name)
    if not head or head.pos == "VERB":
        return
    is_its_office = marks in (["of"], ["de"]) and fold(head.text) in STATE_WORDS
    if is_its_office or name.dep in _NAMING or (name.dep == "nmod" and not marks):
        yield from _phrase(head)


def _said_of(noun: Word) -> list[Word]:
    """Its verbs: a headline's passive, "B received by A", is often parsed as a clause on B."""
    own = [noun.head] if noun.head and noun.dep in SUBJECTS else []
    return own + noun.dependents(CLAUSES_OF_A_NOUN)


def _doers(verb: Word) -> list[Word]:
    """In "A says it will sue B", it is A who will sue, and the saying is no part of the event."""
    subjects = verb.subjects(shared_by=_SHARING_A_SUBJECT)
    is_itself = all(word.text.lower() in _OWN_PRONOUNS for word in subjects)
    if verb.head and verb.dep == "ccomp" and is_itself:
        return verb.head.subjects(shared_by=_SHARING_A_SUBJECT)
    return subjects


def _agents(verb: Word) -> list[Word]:
    return [word for agent in verb.dependents(_AGENTS) for word in (agent, *agent.children)]


def _is_passive(verb: Word) -> bool:
    return bool(verb.dependents({"nsubjpass", "nsubj:pass", "auxpass", "aux:pass", *_AGENTS}))


def _markers(word: Word) -> list[str]:
    """The little words that go before it: Portuguese prepositions, and the "to" of a verb."""
    before = (child for child in word.children if child.start < word.start)
    # The lemma of "pelo" is "por o", and that of the preposition "a" is often the article's.
    return [
        "a" if child.lemma == "o" else child.lemma.lower().partition(" ")[0]
        for child in before
        if child.dep in ("case", "mark") or (child.dep == "aux" and child.text == "to")
    ]


def _path(chain: list[Word], last_markers: list[str], lang: str) -> VerbPath | None:
    # "Be willing to help" is an event, and "be president of" is not.
    is_stance = chain[0].lemma == "be" and any(word.dep == "acomp" for word in chain[1:2])
    verb = "be" if is_stance else infinitive(chain[0], lang)
    if not verb or sum(word.pos not in ("ADP", "AUX") for word in chain) > _MOST_STEPS:
        return None
    words: list[str] = []
    for word, following in zip(chain, [*chain[1:], None], strict=True):
        words += _markers(word) if words else []
        words += [_NOT[lang]] if word.is_negated else []
        words.append(verb if word is chain[0] else infinitive(word, lang) or word.lemma.lower())
        words += [particle.text.lower() for particle in word.dependents({"prt"})]
        if following.pos == "ADP" if following else last_markers:
            words += _object_beside(word, chain)
    return VerbPath(verb, " ".join(words + last_markers))


def _object_beside(verb: Word, chain: list[Word]) -> list[str]:
    """It makes "impose sanction on" one path, whether "on" is hung from the verb or the noun."""
    objects = (word for word in verb.dependents(_DIRECT_OBJECTS) if word not in chain)
    return [word.lemma.lower() for word in objects if word.pos == "NOUN"][:1]
