"""Sentences in which two names are marked and the stance between them is labelled."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from detente.errors import InputError
from detente.models.adapter import Label
from detente.models.encoding import Context
from detente.news.files import numbered_lines
from detente.news.sheets import WORKBOOK, read_sheet
from detente.text import tidy

Span = tuple[int, int]

LABELS = (*(label.name.lower() for label in Label), "mutual_agreement", "mutual_opposition")

_SHEETS = ".csv", ".tsv", WORKBOOK
_LONGEST_LINE = 1_000_000
_REST_OF_WORD = re.compile(r"\w*")
_QID = re.compile(r"Q\d+")
_POSSESSIVE = re.compile(r"['’]s?$")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    ent1: Span | None
    """None where the row's name is not in its text."""
    ent2: Span | None
    label: str
    row: dict[str, Any]
    """The row as it was read, for its date and QIDs."""

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Self:
        text, *names = row["title"], row["ent1"], row["ent2"]
        given = row.get("ent1_start"), row.get("ent2_start")
        starts = [None if start in (None, "") else int(start) for start in given]
        if starts == [None, None]:
            text, *names = map(tidy, (text, *names))
        first = _locate(text, names[0], starts[0], taken=None)
        second = _locate(text, names[1], starts[1], taken=first)
        return cls(text, first, second, str(row.get("label") or "").lower(), row)

    def qid(self, role: str) -> str | None:
        """That of "ent1" or "ent2", which the row may give as an address."""
        qid = str(self.row.get(f"{role}_id")).rpartition("/")[2]
        return qid if _QID.fullmatch(qid) else None

    @property
    def spans(self) -> tuple[Span, Span] | None:
        """Both names in text order, unless one is missing or they overlap."""
        if self.ent1 is None or self.ent2 is None:
            return None
        first, second = sorted((self.ent1, self.ent2))
        return (first, second) if first[1] <= second[0] else None

    @property
    def swapped(self) -> bool:
        """Whether ent2 comes first in the text."""
        return self.spans is not None and self.spans[0] != self.ent1

    @property
    def target(self) -> Label | None:
        """The label for the names in text order; None for a mutual stance."""
        name = swap_roles(self.label) if self.swapped else self.label
        return Label.__members__.get(name.upper())


def swap_roles(label: str) -> str:
    return label.translate(str.maketrans("12", "21"))


def training_pairs(examples: list[Example]) -> list[tuple[Context, Label]]:
    """What the network can learn from: two real names and a one-way or neutral label."""
    return [
        (Context.around(example.text, *spans), target)
        for example in examples
        if (spans := example.spans)
        and (target := example.target) is not None
        and all(any(map(str.isupper, example.text[start:end])) for start, end in spans)
    ]


def read_examples(path: Path, *, labels: Collection[str] | None = None) -> list[Example]:
    """Read JSON Lines or a sheet with `title`, `ent1`, `ent2`, `label` and, optionally, offsets."""
    rows: Iterable[tuple[int, str | dict[str, str] | None]]
    if path.suffix.lower() in _SHEETS:
        rows = read_sheet(path, needs=("title", "ent1", "ent2"))
    else:
        lines = numbered_lines(path, limit=_LONGEST_LINE)
        rows = ((number, line) for number, line in lines if line is None or line.strip())
    examples = [_parse(row, f"{path}, line {number}", labels) for number, row in rows]
    if not examples:
        raise InputError(f"{path} holds no rows.")
    return examples


def _parse(row: str | dict[str, str] | None, where: str, labels: Collection[str] | None) -> Example:
    try:
        example = Example.from_row(row if isinstance(row, dict) else json.loads(row or ""))
        example.text.encode()  # A byte that is not in the file's encoding cannot be encoded.
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{where}: expected a row with title, ent1 and ent2, in UTF-8.") from error
    if labels and example.label not in labels:
        raise InputError(f"{where}: the label {example.label!r} is none of {', '.join(labels)}.")
    return example


def _locate(text: str, name: str, start: int | None, *, taken: Span | None) -> Span | None:
    if start is not None:
        # Some sets cut a name a letter short, or inside its possessive.
        end = start + len(_POSSESSIVE.sub("", name))
        rest = _REST_OF_WORD.match(text, end)
        return start, rest.end() if rest else end
    # A row may give a fuller name than its text has: try the longest run of its words first.
    words = name.split()
    for length in range(len(words), 0, -1):
        for run in (words[i : i + length] for i in range(len(words) - length, -1, -1)):
            if length < len(words) and (run[0].islower() or run[-1].islower()):
                continue
            for found in re.finditer(rf"(?<!\w){re.escape(' '.join(run))}(?!\w)", text):
                if taken is None or found.end() <= taken[0] or found.start() >= taken[1]:
                    return found.span()
    return None
