"""What the event model reads in a sentence: the dependency path from one actor to another."""

from collections.abc import Iterator
from typing import NamedTuple

from detente.analysis.syntax.tree import SUBJECTS, Word
from detente.analysis.syntax.verbs import infinitive
from detente.extraction.mentions.lexicon import STATE_WORDS
from detente.text import fold

_NAMING = frozenset({"compound", "amod", "poss", "appos", "conj", "flat", "flat:name"})
"""By these a name speaks for a larger phrase: "Russian jets", "Iran and Syria"."""
_SHARING_A_SUBJECT = frozenset({"conj", "advcl"})
_AGENTS = frozenset({"agent", "obl:agent"})
_MOST_STEPS = 3
_NOT = {"en": "not", "pt": "não"}


class VerbPath(NamedTuple):
    verb: str
    text: str
    """With the source before it and the receiver after, it reads as a clause: "meet with"."""


def find_path(source: Word, receiver: Word, lang: str) -> VerbPath | None:
    """The short path from a verb whose subject, or agent, is the source down to the receiver."""
    doers, word = set(_phrase(source)), list(_phrase(receiver))[-1]
    if word in doers:
        return None
    if word.head and word.dep in SUBJECTS and doers.intersection(_agents(word.head)):
        return _path([word.head], [], lang)
    chain, marks = [], _markers(word)
    if word.dep in SUBJECTS and word.head and word.head.dep == "ccomp":
        # In "A urges B to stop" and "A says B lied", the rest is what B does.
        word, marks = word.head, []
    while word.head and word.dep not in SUBJECTS:
        word = word.head
        chain.append(word)
        subjects = word.subjects(shared_by=_SHARING_A_SUBJECT)
        if word.pos == "VERB" and doers.intersection(subjects):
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
    verb = infinitive(chain[0], lang)
    if not verb or sum(word.pos != "ADP" for word in chain) > _MOST_STEPS:
        return None
    words: list[str] = []
    for word in chain:
        words += _markers(word) if words else []
        words += [_NOT[lang]] if word.is_negated else []
        words.append(infinitive(word, lang) or word.lemma.lower())
        words += [particle.text.lower() for particle in word.dependents({"prt"})]
    return VerbPath(verb, " ".join(words + last_markers))
