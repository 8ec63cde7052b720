"""Reading the verdicts in a review sheet into a store."""

import datetime
import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from detente.errors import InputError
from detente.files import File
from detente.graph.passages import StoredPassage
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.linking.aliases import actor_id
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.news.sheets import read_sheet
from detente.pipeline import knowledge
from detente.pipeline.analysis import analyze_graph
from detente.pipeline.options import Options
from detente.pipeline.review.claims import Claim, Name, parse_verdicts
from detente.records import Correction, Mention
from detente.settings import DEFAULT_STORE

_ANSWERS = "verdict", "new_source", "new_target"


@dataclass(slots=True)
class ReviewReport:
    applied: int = 0
    known: int = 0
    """Verdicts that the store had already."""
    blank: int = 0
    bad_rows: list[str] = field(default_factory=list)


def read_review(
    sheet: File,
    *,
    store: File = DEFAULT_STORE,
    author: str | None = None,
    analysis: bool = True,
    options: Options | None = None,
) -> ReviewReport:
    """Apply a sheet's verdicts. `author` signs the rows that name none."""
    sheet, store, options = Path(sheet), Path(store), options or Options()
    rows = read_sheet(sheet, needs=("verdict", "key"))
    answered = [(number, row) for number, row in rows if any(map(row.get, _ANSWERS))]
    author = (author or "").strip()
    if not all(author or row.get("author") for _, row in answered):
        raise InputError("A correction needs an author; give --author, or fill in that column.")
    report = ReviewReport(blank=len(rows) - len(answered))
    with GraphWriter(store) as graph:
        kb, had_results = knowledge.current(store), bool(graph.analysis())
        latest = {correction.place: correction for correction in graph.corrections()}
        given = _read_rows(answered, graph, kb, author, report)
        report.bad_rows = [f"{sheet}, {problem}." for problem in report.bad_rows]
        new = [each for each in given if not _repeats(each, latest.get(each.place))]
        report.applied, report.known = len(new), len(given) - len(new)
        graph.correct(_with_stories(new, store))
        graph.publish()
        if analysis and had_results:
            analyze_graph(graph, kb, settings=options.settings, monitor=options.monitor)
    return report


def _read_rows(
    rows: Sequence[tuple[int, dict[str, str]]],
    graph: GraphWriter,
    kb: KnowledgeBase,
    author: str,
    report: ReviewReport,
) -> list[Correction]:
    """Where two rows disagree about one stance, neither counts."""
    now = datetime.datetime.now(datetime.UTC)
    passages_of = functools.cache(graph.passages_of)
    given: dict[object, tuple[int, Correction]] = {}
    disputed = set()
    for number, row in rows:
        try:
            claim = _judged(row, kb)
            stored = _passage_of(claim, passages_of(claim.article))
            correction = _correction(claim, stored, row, row.get("author") or author, now)
            earlier, first = given.setdefault(correction.place, (number, correction))
            if not _repeats(replace(correction, author=first.author), first):
                disputed.add(correction.place)
                raise InputError(f"it disagrees with line {earlier}, so neither is applied")
        except InputError as error:
            report.bad_rows.append(f"line {number}: {error}")
    return [correction for place, (_, correction) in given.items() if place not in disputed]


def _judged(row: dict[str, str], kb: KnowledgeBase) -> Claim:
    shown = Claim.from_key(row.get("key", ""))
    source, target = (actor_id(qid, kb) if (qid := row.get(new)) else None for new in _ANSWERS[1:])
    return shown.judged(parse_verdicts(row.get("verdict", "")), source=source, target=target)


def _passage_of(claim: Claim, stored: Sequence[StoredPassage]) -> StoredPassage:
    first, last = sorted((claim.source, claim.target))
    for each in stored:
        passage = each.passage
        is_inside = passage.start <= first.start and last.end <= passage.start + len(passage.text)
        if passage.field == claim.field and is_inside:
            return each
    raise InputError("its sentence is not in this store; build its news first")


def _correction(
    claim: Claim, stored: StoredPassage, row: dict[str, str], author: str, time: datetime.datetime
) -> Correction:
    passage = stored.passage

    def mention(name: Name) -> Mention:
        text = passage.text[name.start - passage.start : name.end - passage.start]
        return Mention(text=text, field=passage.field, confidence=1, **name._asdict())

    topic = row.get("topic")
    return Correction(
        article=claim.article,
        story=None,
        date=stored.article.date,
        lang=stored.article.lang,
        sentence=passage.text,
        start=passage.start,
        source=mention(claim.source),
        target=mention(claim.target),
        polarity=claim.polarity,
        is_mutual=claim.is_mutual,
        topic=topic if claim.polarity and topic and topic in passage.text else None,
        verdict=", ".join(sorted(parse_verdicts(row.get("verdict", "")))) or "other qid",
        author=author,
        time=time,
    )


def _repeats(new: Correction, old: Correction | None) -> bool:
    return old is not None and new == replace(old, time=new.time, story=new.story)


def _with_stories(corrections: list[Correction], store: Path) -> list[Correction]:
    if not (store / LEDGER_FILE).exists():  # All of its news was imported.
        return corrections
    with Ledger(store / LEDGER_FILE) as ledger:
        stories = ledger.stories([each.article for each in corrections])
    return [replace(each, story=stories.get(each.article)) for each in corrections]
