"""The names of a snapshot's items, held in memory so that they can be searched as one types."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import pandas as pd
from jellyfish import jaro_similarity

from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import PREFIXES
from detente.queries.frames import read_frame
from detente.queries.names import CLOSE_SPELLING, is_conclusive, parse_qid
from detente.text import name_key

_LONGEST_NAME = 200
_WHOLE, _PART, _RESPELT = 100, 70, 40


class Entry(NamedTuple):
    id: str
    name: str
    kind: str = ""
    """person, party, country or organisation; empty for an office or another item."""
    description: str = ""
    stances: int = 0

    @property
    def summary(self) -> str:
        """What tells it from a namesake."""
        count = f"{self.stances:,} stance{'s' * (self.stances != 1)}"
        count += " in its own name" if self.kind == "party" else ""
        return " · ".join(filter(None, [self.description or self.kind, count]))


class Match(NamedTuple):
    entry: Entry
    score: int
    """Up to 100, for a whole name."""
    is_sure: bool = False
    """No other actor has that whole name, and it is more than a person's surname."""


class Directory:
    def __init__(self, runner: QueryRunner, stances: Mapping[str, int]) -> None:
        """`stances` has how many each actor is in. An imported actor may be known by that alone."""
        items = read_frame(runner, "pages/items")
        items["kind"] = items["kind"].str.removeprefix(PREFIXES["dt"]).str.lower()
        self._entries = {qid: Entry(qid, qid, stances=count) for qid, count in stances.items()}
        for qid, name, kind, description in items.to_numpy().tolist():
            self._entries[qid] = Entry(qid, name, kind, description, stances.get(qid, 0))
        spellings = read_frame(runner, "pages/spellings").to_numpy().tolist()
        keys = {(qid, f" {name_key(spelling)} ") for qid, spelling in spellings}
        self._keys = pd.DataFrame(list(keys), columns=["item", "key"], dtype=str)
        self._words: dict[str, set[str]] = defaultdict(set)
        for word in {word for _, key in keys for word in key.split()}:
            self._words[word[0]].add(word)

    def __getitem__(self, qid: str) -> Entry:
        return self._entries.get(qid) or Entry(qid, qid)

    def __contains__(self, qid: str) -> bool:
        return qid in self._entries

    def is_actor(self, qid: str) -> bool:
        return bool(self[qid].kind or self[qid].stances)

    def search(
        self, text: str, *, kinds: Collection[str] = (), unfinished: bool = False
    ) -> list[Match]:
        """Actors, likeliest first. With `unfinished`, the last word may be only a beginning."""
        if qid := parse_qid(text):
            return [Match(self[qid], _WHOLE, True)] if self.is_actor(qid) else []
        words = name_key(text[:_LONGEST_NAME]).split()
        scores = self._score(words, unfinished) if words else {}
        if words and not scores:
            scores = dict.fromkeys(self._score(list(map(self._respell, words)), False), _RESPELT)
        is_alone = list(scores.values()).count(_WHOLE) == 1
        matches = [
            Match(self[qid], score, is_alone and score == _WHOLE)
            for qid, score in scores.items()
            if not kinds or self[qid].kind in kinds
        ]
        return sorted(matches, key=lambda m: (-m.score, -m.entry.stances, m.entry.name, m.entry.id))

    def _score(self, words: list[str], unfinished: bool) -> dict[str, int]:
        found = self._keys
        for number, word in enumerate(words, 1):
            end = "" if unfinished and number == len(words) else " "
            found = found[found["key"].str.contains(f" {word}{end}", regex=False)]
        whole = found["item"][found["key"] == f" {' '.join(words)} "]
        return dict.fromkeys(found["item"].tolist(), _PART) | {
            qid: _WHOLE
            for qid in whole
            if is_conclusive(words, of_person=self[qid].kind == "person")
        }

    def _respell(self, word: str) -> str:
        known = self._words.get(word[0], ())
        score, nearest = max(((jaro_similarity(word, w), w) for w in known), default=(0, word))
        return nearest if score >= CLOSE_SPELLING else word
