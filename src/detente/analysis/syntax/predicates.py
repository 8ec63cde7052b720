"""What LARN reads in a sentence: its verbal predicates and its nouns."""

from collections.abc import Iterator, Sequence

from detente.analysis.syntax.tree import Word
from detente.analysis.syntax.verbs import infinitive
from detente.extraction.mentions.lexicon import TITLES
from detente.models.verbs.lexicon import antonyms
from detente.text import name_key

_OBJECTS = frozenset({"dobj", "dative", "agent", "prep", "obj", "iobj", "obl", "obl:agent"})
_SHARING_A_SUBJECT = frozenset({"conj", "xcomp", "advcl"})


def find_predicates(tree: Sequence[Word], lang: str) -> Iterator[str]:
    """The verbs with both a subject and an object. A negated one gives its antonym, if any."""
    for word in tree:
        verb = infinitive(word, lang)
        if verb and word.dependents(_OBJECTS) and word.subjects(shared_by=_SHARING_A_SUBJECT):
            # "Does not want to attack" denies the attack as well.
            is_negated = word.is_negated or (
                word.dep == "xcomp" and word.head is not None and word.head.is_negated
            )
            if predicate := antonyms(lang)[verb] if is_negated else verb:
                yield predicate


def as_noun(word: Word) -> str | None:
    """Titles are left out, as they belong to the names."""
    if word.pos not in ("NOUN", "PROPN") or len(word.text) < 2 or not word.text[0].isalpha():
        return None
    noun = word.text if word.pos == "PROPN" else word.lemma.lower()
    return None if TITLES.issuperset(name_key(noun).split()) else noun
