"""The actors that a name may mean, and how well it fits each of them."""

from collections import Counter
from collections.abc import Iterable

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity, Kind
from detente.kb.index import Alias
from detente.kb.surnames import LONGEST_NAME_IN_USE, content_words, lone_names, own_words
from detente.text import name_key

SURNAME = 0.9
"""From this fit up, a name is one that the actor surely goes by."""

_EXACT = 1.0
_LOOSE = 0.3
_BEARERS_OF_A_GIVEN_NAME = 5
_FEMALE = "Q6581072"


class GivenNames:
    """What the knowledge base shows of the words with which people's names begin."""

    def __init__(self, kb: KnowledgeBase) -> None:
        people = [actor for actor in kb.actors() if actor.kind is Kind.PERSON]
        counts = Counter(map(_first_word, people))
        self.common = {word for word, count in counts.items() if count >= _BEARERS_OF_A_GIVEN_NAME}
        women = Counter(_first_word(each) for each in people if _FEMALE in each.items("P21"))
        known = Counter(_first_word(each) for each in people if each.items("P21"))
        self._of_women = {word for word, count in women.items() if count == known[word]}
        self._of_men = known.keys() - women.keys()

    def suggest_woman(self, person: Entity) -> bool:
        stated = person.items("P21")
        return _FEMALE in stated if stated else _first_word(person) in self._of_women

    def suggest_man(self, person: Entity) -> bool:
        stated = person.items("P21")
        return _FEMALE not in stated if stated else _first_word(person) in self._of_men


def _first_word(person: Entity) -> str:
    return name_key(person.label()).partition(" ")[0]


def fits(
    key: str, aliases: Iterable[Alias], kb: KnowledgeBase, lang: str, given: GivenNames
) -> dict[str, float]:
    """For each candidate, from 0 to 1, how naturally news would call it by this name."""
    best: dict[str, float] = {}
    for alias in aliases:
        if fit := _fit(key, alias, kb, lang):
            # "José Sousa" is a whole name, and seldom the end of "Alfredo José de Sousa".
            if fit == SURNAME and " " in key and key.split()[0] in given.common:
                fit = _LOOSE
            if fit == SURNAME and lang == "pt" and _is_private_woman(kb[alias.entity], given):
                continue
            best[alias.entity] = max(fit, best.get(alias.entity, 0))
    return best


def _is_private_woman(person: Entity, given: GivenNames) -> bool:
    """In Portuguese news, her surnames alone mean her husband or her father."""
    return not (person.items("P39") or person.items("P102")) and given.suggest_woman(person)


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
