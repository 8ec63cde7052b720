"""Our own model-labelled examples, for wordings and mistakes that the public sets lack."""

import csv
import itertools
import json
import random
import re
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path

from xopen import xopen

from detente.extraction.mentions.casing import is_styled, recase
from detente.extraction.training.labelled import Example
from detente.models.adapter import Label
from detente.models.encoding import Context

_EXAMPLES = Path(__file__).parent / "examples"
_LABELS = dict(zip(("n", "s", "rs", "o", "ro"), Label, strict=True))


def bundled_patterns(lang: str) -> Iterator[tuple[Context, Label]]:
    for line in (_EXAMPLES / f"{lang}.tsv").read_text(encoding="utf-8").splitlines():
        code, sentence = line.split("\t")
        yield _context(sentence), _LABELS[code]


def framed_verbs(each: int, rng: random.Random) -> Iterator[tuple[Context, Label]]:
    """Every English verb in some frames, which keep its stance, reverse it or cancel it."""
    frames = _table("frames")
    for verb in _table("verbs"):
        code = verb["label"]
        codes = {"forward": code, "reverse": f"r{code}", "none": "n"}
        for frame in rng.sample(frames, each):
            sentence = frame["frame"].format(A="{A}", B="{B}", **verb)
            yield _context(sentence), _LABELS.get(codes[frame["stance"]], Label.OTHER)


def labelled_news(folder: Path, lang: str) -> Iterator[Example]:
    return _news(folder, f"news_{lang}", lang)


def unlabelled_news(folder: Path) -> Iterator[Context]:
    """Portuguese pairs for a teacher to label."""
    examples = _news(folder, "unlabelled_pt", "pt")
    return (Context.around(each.text, *spans) for each in examples if (spans := each.spans))


def _news(folder: Path, table: str, lang: str) -> Iterator[Example]:
    """Pairs in those of the news files that `folder` holds.

    The text is its publishers', so only where it stands is bundled.
    """
    for name, group in itertools.groupby(_table(table), itemgetter("file")):
        if (path := folder / f"{name}.jsonl.gz").exists():
            with xopen(path, threads=0) as file:
                lines = file.readlines()
            yield from (_example(row, lines[int(row["line"]) - 1], lang) for row in group)


def _example(row: dict[str, str], line: str, lang: str) -> Example:
    start, end = int(row["start"]), int(row["end"])
    text = json.loads(line)["title"][start:end]

    def span(role: str) -> tuple[int, int]:
        return int(row[f"{role}_start"]) - start, int(row[f"{role}_end"]) - start

    plain = recase(text, lang) if is_styled(text, lang) else text
    label = _LABELS[row["label"]].name.lower() if "label" in row else ""
    return Example(plain, span("ent1"), span("ent2"), label, row)


def _table(name: str) -> list[dict[str, str]]:
    with (_EXAMPLES / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _context(sentence: str) -> Context:
    return Context(*re.split(r"\{[AB]\}", sentence))
