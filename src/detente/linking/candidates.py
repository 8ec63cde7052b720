"""The actors that a name may mean, and how well it fits each of them."""

from collections import Counter
from collections.abc import Iterable

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.kb.index import Alias
from detente.kb.surnames import LONGEST_NAME_IN_USE, content_words, lone_names, own_words
from detente.text import name_key

SURNAME = 0.9
"""From this fit up, a name is one that the actor surely goes by."""

_EXACT = 1.0
_LOOSE = 0.3
_BEARERS_OF_A_GIVEN_NAME = 5


def given_names(kb: KnowledgeBase) -> frozenset[str]:
    """The words with which several people's names begin."""
    people = (actor for actor in kb.actors() if actor.kind is Kind.PERSON)
    counts = Counter(name_key(person.label()).partition(" ")[0] for person in people)
    return frozenset(word for word, count in counts.items() if count >= _BEARERS_OF_A_GIVEN_NAME)


def fits(
    key: str, aliases: Iterable[Alias], kb: KnowledgeBase, lang: str, given: frozenset[str]
) -> dict[str, float]:
    """For each candidate, from 0 to 1, how naturally news would call it by this name."""
    best: dict[str, float] = {}
    for alias in aliases:
        if fit := _fit(key, alias, kb, lang):
            # "José Sousa" is a whole name, and seldom the end of "Alfredo José de Sousa".
            if fit == SURNAME and " " in key and key.split()[0] in given:
                fit = _LOOSE
            best[alias.entity] = max(fit, best.get(alias.entity, 0))
    return best


def _fit(key: str, alias: Alias, kb: KnowledgeBase, lang: str) -> float:
    entity = kb[alias.entity]
    if key == name_key(alias.name):
        return _EXACT
    if entity.kind is not Kind.PERSON:
        return 0
    words = content_words(key.split())
    if len(words) < 2:
        lone = {name_key(word): last for word, last in lone_names(entity, kb, lang).items()}
        return 0 if key not in lone else SURNAME if lone[key] else _LOOSE
    full = content_words(name_key(" ".join(own_words(alias.name))).split())
    is_civil_name = len(full) > LONGEST_NAME_IN_USE
    if is_civil_name and alias.name not in entity.labels.values():
        return 0
    if full[-len(words) :] == words:
        # All of it but a "Jr." or a number may be the father.
        return SURNAME if own_words(alias.name) == alias.name.split() else _LOOSE
    # English drops a middle name; in Portuguese, Pedro Coelho is not Pedro Passos Coelho.
    drops_middle = (lang == "en" or is_civil_name) and [words[0], words[-1]] == full[:1] + full[-1:]
    return _LOOSE if drops_middle or full[: len(words)] == words else 0
