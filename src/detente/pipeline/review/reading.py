"""Reading the verdicts in a review sheet into a store."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from detente.errors import InputError
from detente.files import File
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.news.database import IN_MEMORY
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.news.sheets import read_sheet
from detente.pipeline import knowledge
from detente.pipeline.analysis import analyze_graph
from detente.pipeline.options import Options
from detente.pipeline.review.rows import ANSWERS, Row, as_correction, judged_claim
from detente.records import Correction
from detente.settings import DEFAULT_STORE


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewReport:
    applied: int
    known: int
    """Verdicts that the store had already."""
    blank: int
    bad_rows: list[str]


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
    answered = {
        number: row | {"author": row.get("author") or (author or "").strip()}
        for number, row in rows
        if any(map(row.get, ANSWERS))
    }
    if not all(row["author"] for row in answered.values()):
        raise InputError("A correction needs an author; give --author, or fill in that column.")
    problems: dict[int, str] = {}
    with GraphWriter(store) as graph, _ledger(store) as ledger:
        kb, had_results = knowledge.current(store), bool(graph.analysis())
        given = _undisputed(_corrections(answered, graph, ledger, kb, problems), problems)
        new = _unheard(given, graph.corrections(), problems)
        stories = ledger.stories([each.article for each in new])
        graph.correct([replace(each, story=stories.get(each.article)) for each in new])
        graph.publish()
        if analysis and had_results:
            analyze_graph(graph, kb, settings=options.settings, monitor=options.monitor)
    return ReviewReport(
        applied=len(new),
        known=len(answered) - len(new) - len(problems),
        blank=len(rows) - len(answered),
        bad_rows=[f"{sheet}, line {number}: {problems[number]}." for number in sorted(problems)],
    )


def _ledger(store: Path) -> Ledger:
    """A store of imported news has none, and gets none by being reviewed."""
    return Ledger(store / LEDGER_FILE if (store / LEDGER_FILE).exists() else IN_MEMORY)


def _corrections(
    rows: dict[int, Row],
    graph: GraphWriter,
    ledger: Ledger,
    kb: KnowledgeBase,
    problems: dict[int, str],
) -> dict[int, Correction]:
    now = datetime.datetime.now(datetime.UTC)
    copies = ledger.copies([row.get("key", "").partition("_")[0] for row in rows.values()])
    successors = {each.id: each.standing_id for each in copies if each.is_exact}
    corrections = {}
    for number, row in rows.items():
        try:
            claim = judged_claim(row, kb)
            passages = graph.passages_of(successors.get(claim.article, claim.article))
            corrections[number] = as_correction(claim, row, passages, now)
        except InputError as error:
            problems[number] = str(error)
    return corrections


def _undisputed(given: dict[int, Correction], problems: dict[int, str]) -> dict[int, Correction]:
    """One for each stance, and none where two rows disagree."""
    first_rows: dict[object, int] = {}
    for number, correction in given.items():
        first = first_rows.setdefault(correction.place, number)
        if not _repeats(replace(correction, author=given[first].author), given[first]):
            problems[number] = f"it disagrees with line {first}, so neither is applied"
            problems[first] = f"it disagrees with line {number}, so neither is applied"
    return {number: given[number] for number in first_rows.values() if number not in problems}


def _unheard(
    given: dict[int, Correction], stored: Sequence[Correction], problems: dict[int, str]
) -> list[Correction]:
    """An old sheet that is read again must not undo what a colleague has said since."""
    history = defaultdict(list)
    for correction in stored:
        history[correction.place].append(correction)
    new = []
    for number, correction in given.items():
        earlier = history[correction.place]
        if not any(_repeats(correction, each) for each in earlier):
            new.append(correction)
        elif earlier[-1].author != correction.author:
            problems[number] = (
                f"{earlier[-1].author} has given a later verdict; to overrule it, sign the row anew"
            )
        elif not _repeats(correction, earlier[-1]):
            new.append(correction)
    return new


def _repeats(new: Correction, old: Correction) -> bool:
    return new == replace(old, time=new.time, story=new.story, sentence=new.sentence)
