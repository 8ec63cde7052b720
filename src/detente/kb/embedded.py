"""The alias index that needs no server: an inverted index in memory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from detente.kb.index import Alias
from detente.text import name_key


class EmbeddedIndex:
    def __init__(self, aliases: Iterable[Alias]) -> None:
        self._aliases = sorted(aliases)
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        for row, alias in enumerate(self._aliases):
            for word in set(name_key(alias.name).split()):
                self._rows[word].append(row)

    def lookup(self, names: Sequence[str]) -> list[tuple[Alias, ...]]:
        return [self._find(name) for name in names]

    def _find(self, name: str) -> tuple[Alias, ...]:
        postings = sorted((self._rows.get(word, []) for word in name_key(name).split()), key=len)
        if not postings or not postings[0]:
            return ()
        rows = set(postings[0]).intersection(*postings[1:])
        return tuple(self._aliases[row] for row in sorted(rows))
