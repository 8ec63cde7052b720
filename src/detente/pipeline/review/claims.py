"""What a row of a review sheet asks about, and what a verdict makes of it."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from detente.errors import InputError
from detente.records import Polarity
from detente.text import name_key

UNKNOWN_ACTOR = "unknown actor"
_WHOLE = ("right", "wrong", UNKNOWN_ACTOR)
VERDICTS = (
    *_WHOLE,
    "reversed",
    "other polarity",
    "other QID",
    "mutual",
    "one way",
    "hearsay",
    "asserted",
)

_OPPOSITES = {"mutual", "one way"}, {"hearsay", "asserted"}
_NAME = r"(\d+)-(\d+)-(Q\d+)"
_KEY = re.compile(
    rf"([0-9a-f]{{32}})_(title|text)_{_NAME}_{_NAME}_(support|opposition)_(mutual|oneway)"
)
_VERDICT = re.compile("|".join(map(name_key, VERDICTS)))


class Name(NamedTuple):
    start: int
    end: int
    id: str


@dataclass(frozen=True, slots=True)
class Claim:
    """A stance as it was shown.

    A row's key holds all of it, so the row means the same after a relink, in another store, and
    when it is read twice.
    """

    article: str
    field: str
    source: Name
    target: Name
    polarity: Polarity | None
    is_mutual: bool = False

    @property
    def key(self) -> str:
        names = ("-".join(map(str, name)) for name in (self.source, self.target))
        ways = "mutual" if self.is_mutual else "oneway"
        return "_".join((self.article, self.field, *names, str(self.polarity), ways))

    @property
    def wording(self) -> str:
        return f"mutual {self.polarity}" if self.is_mutual else str(self.polarity)

    @classmethod
    def from_key(cls, key: str) -> Self:
        if not (found := _KEY.fullmatch(key)):
            raise InputError("its key is not one that `detente review` wrote")
        source, target = (Name(int(found[i]), int(found[i + 1]), found[i + 2]) for i in (3, 6))
        return cls(found[1], found[2], source, target, Polarity(found[9]), found[10] == "mutual")

    def judged(self, verdicts: set[str], *, source: str | None, target: str | None) -> Self:
        """`source` and `target` are other QIDs for the names that were shown in those roles."""
        whole = verdicts.intersection(_WHOLE)
        if len(whole) > 1 or any(pair <= verdicts for pair in _OPPOSITES):
            raise InputError("its verdicts contradict each other")
        if whole and (verdicts - whole or source or target):
            raise InputError(f"it is called {min(whole)}, yet also changed; give one or the other")
        if "other qid" in verdicts and not (source or target):
            raise InputError("it says other QID, but gives none under new source or new target")
        if whole - {"right"}:
            return replace(self, polarity=None, is_mutual=False)
        one = self.source._replace(id=source or self.source.id)
        other = self.target._replace(id=target or self.target.id)
        if one.id == other.id:
            raise InputError(f"it makes {one.id} both source and target")
        if "reversed" in verdicts:
            one, other = other, one
        (opposite,) = set(Polarity) - {self.polarity}
        return replace(
            self,
            source=one,
            target=other,
            polarity=opposite if "other polarity" in verdicts else self.polarity,
            is_mutual="mutual" in verdicts or (self.is_mutual and "one way" not in verdicts),
        )


def parse_verdicts(cell: str) -> set[str]:
    """One verdict or several, as in "Reversed, other polarity"."""
    words = name_key(cell)
    if (cell and not words) or _VERDICT.sub("", words).replace("and", "").strip():
        raise InputError(f"{cell!r} is no verdict; write one of: {', '.join(VERDICTS)}")
    return set(_VERDICT.findall(words))
