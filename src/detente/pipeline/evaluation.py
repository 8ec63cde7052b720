"""Scoring the whole pipeline on labelled headlines, of which it sees only title, date and URL."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from detente.extraction.training.labelled import Example
from detente.files import Files
from detente.news.cleaning import make_article
from detente.news.languages import detect_language
from detente.pipeline.building import extract
from detente.pipeline.options import Options
from detente.records import Extraction, Polarity

Edge = tuple[str | None, str | None, Polarity]


class Outcome(NamedTuple):
    example: Example
    found: Extraction


def language_of(examples: Sequence[Example]) -> str:
    return detect_language(" ".join(example.text for example in examples[:50]))


def run_on_headlines(
    examples: Sequence[Example], *, kb: Files, lang: str, options: Options
) -> list[Outcome]:
    """What the pipeline makes of each example, with all of them as its corpus."""
    rows = [{key: e.row.get(key) for key in ("title", "date", "url")} for e in examples]
    with tempfile.TemporaryDirectory() as folder:
        news = Path(folder, "headlines.jsonl")
        news.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        found = extract(news, kb=kb, lang=lang, everything=True, options=options)
        by_story = {each.article.story: each for each in found}
    outcomes = []
    for example in examples:
        article = make_article(title=example.text, lang=lang)
        each = by_story.get(article.story, Extraction(article=article))
        # Cleaning may have moved the names.
        row = {key: value for key, value in example.row.items() if not key.endswith("_start")}
        outcomes.append(Outcome(Example.from_row(row | {"title": each.article.title}), each))
    return outcomes


def score_pipeline(outcomes: Sequence[Outcome]) -> dict[str, float]:
    links = Counter(verdict for outcome in outcomes for verdict in link_verdicts(outcome))
    edges: Counter[str] = Counter()
    for example, found in outcomes:
        gold, stored = gold_edges(example), stored_edges(found)
        pair = {example.qid("ent1"), example.qid("ent2")}
        # A headline labels one pair. Other stances in it may be right, yet count as wrong.
        on_pair = [edge for edge in stored if {edge[0], edge[1]} == pair]
        edges.update(gold=len(gold), stored=len(stored), right=len(gold & stored))
        edges.update(on_pair=len(on_pair))
    ratios = {
        "mentions found": (links.total() - links["missed"], links.total()),
        "mentions linked rightly": (links["right"], links.total()),
        "mentions linked wrongly": (links["wrong"], links.total()),
        "stored stances, precision": (edges["right"], edges["stored"]),
        "stored stances, recall": (edges["right"], edges["gold"]),
        "stored stances of the labelled pair, precision": (edges["right"], edges["on_pair"]),
    }
    return {name: part / whole for name, (part, whole) in ratios.items() if whole}


def link_verdicts(outcome: Outcome) -> Iterator[str]:
    """Right, wrong, unlinked or missed, for each labelled name that has a QID."""
    example, found = outcome
    for role, span in (("ent1", example.ent1), ("ent2", example.ent2)):
        if gold := example.qid(role):
            start, end = span or (0, 0)
            ids = {m.id for m in found.mentions if m.start < end and start < m.end}
            if linked := ids - {None}:
                yield "right" if linked == {gold} else "wrong"
            else:
                yield "unlinked" if ids else "missed"


def gold_edges(example: Example) -> set[Edge]:
    """An edge whose actor has no QID cannot be found, and still counts against recall."""
    first, second = example.qid("ent1"), example.qid("ent2")
    is_support = example.label.endswith("agreement") or "supports" in example.label
    polarity = Polarity.SUPPORT if is_support else Polarity.OPPOSITION
    directions = {("ent1", "mutual"): (first, second), ("ent2", "mutual"): (second, first)}
    return {(*pair, polarity) for key, pair in directions.items() if example.label.startswith(key)}


def stored_edges(found: Extraction) -> set[Edge]:
    return {(s.source.id, s.target.id, s.polarity) for p in found.passages for s in p.stances}
