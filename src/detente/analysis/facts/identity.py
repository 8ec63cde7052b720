"""Which names mean the same person, where no QID says so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from detente.extraction.mentions.lexicon import PARTICLES
from detente.records import Person, PersonSentence
from detente.text import name_key


def name_words(name: str) -> frozenset[str]:
    """In no order, so that "Silva, João da" is "João Silva"."""
    words = frozenset(name_key(name).split())
    return words - PARTICLES or words


class Roster:
    """Some people, to be recognised under a shorter or a fuller name."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._by_id: dict[str, Person] = {}
        self._by_word: dict[str, dict[Person, frozenset[str]]] = defaultdict(dict)
        for person in people:
            if person.id:
                self._by_id[person.id] = person
            words = name_words(person.name)
            for word in words:
                self._by_word[word][person] = words

    def matches(self, person: Person) -> list[Person]:
        """Those with this QID or name, or whose name holds this one or is held by it."""
        if person.id in self._by_id:
            return [self._by_id[person.id]]
        own = name_words(person.name)
        near = {k: v for word in sorted(own) for k, v in self._by_word.get(word, {}).items()}
        return [
            other
            for other, words in near.items()
            if not (person.id and other.id) and _agree(own, words)
        ]

    def recognise(self, people: Iterable[Person]) -> dict[Person, list[Person]]:
        """Whom each is, if anyone. A lone name that could as well be another's is left out."""
        known = {person: self.matches(person) for person in set(people)}
        unmatched = [person for person, matches in known.items() if not matches]
        doubtful = set(filter(self.may_hold, unmatched))
        others = Roster(person for person in unmatched if person not in doubtful)
        for person in doubtful:
            # Headlines may never give more than the surname.
            (word,) = name_words(person.name)
            first, *rest = self._by_word[word]
            if name_key(first.name).split()[-1] == word and not (rest or others.may_hold(person)):
                known[person] = [first]
            else:
                del known[person]
        return known

    def may_hold(self, person: Person) -> bool:
        """Whether it is an unlinked lone name, such as a surname, that one of them bears."""
        words = name_words(person.name)
        return not person.id and len(words) == 1 and min(words) in self._by_word


def _agree(first: frozenset[str], second: frozenset[str]) -> bool:
    """So do "Ana Dias" and "Ana Maria Dias", but "Dias" could be anyone."""
    shorter, fuller = sorted((first, second), key=len)
    return shorter == fuller or (len(shorter) > 1 and shorter < fuller)


def merge_spellings(sentences: Sequence[PersonSentence]) -> list[PersonSentence]:
    """Give each unlinked person one name, the commonest of those that clearly agree.

    A shorter name that could be any of several people stays apart from them all.
    """
    counts = Counter(each.person for each in sentences if not each.person.id)
    roster, heads = Roster(counts), dict[Person, Person]()
    for person in sorted(counts, key=lambda p: (-len(name_words(p.name)), -counts[p], p.name)):
        earlier = [other for other in roster.matches(person) if other in heads]
        same = [other for other in earlier if name_words(other.name) == name_words(person.name)]
        meant = {heads[other] for other in same or earlier}
        heads[person] = meant.pop() if len(meant) == 1 else person
    usual: dict[Person, Person] = {}
    for person in sorted(counts, key=lambda p: (-counts[p], -len(p.name), p.name)):
        usual.setdefault(heads[person], person)
    return [
        each if each.person.id else replace(each, person=usual[heads[each.person]])
        for each in sentences
    ]
