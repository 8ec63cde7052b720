"""Writing a review sheet."""

from collections.abc import Sequence
from pathlib import Path

from detente.errors import InputError
from detente.files import File, replacing
from detente.graph.querying import QueryRunner
from detente.graph.snapshots import Snapshot
from detente.graph.spreadsheet import write_rows
from detente.graph.vocabulary import local_name
from detente.news.sheets import WORKBOOK
from detente.pipeline.review.choosing import Choice, worth_checking
from detente.pipeline.review.claims import VERDICTS
from detente.queries.names import resolve
from detente.settings import DEFAULT_STORE, Settings

# With their widths in a workbook. The verdict is first, and the sentence right after the claim.
_COLUMNS = {
    "verdict": 14,
    "source": 26,
    "polarity": 18,
    "target": 26,
    "sentence": 70,
    "topic": 24,
    "voice": 18,
    "new source": 12,
    "new target": 12,
    "author": 14,
    "date": 11,
    "link": 30,
    "confidence": 11,
    "why": 30,
    "key": 10,
}

Row = Sequence[str | float]


def write_review(
    sheet: File, *, store: File = DEFAULT_STORE, limit: int = 100, actor: str | None = None
) -> int:
    """Write the stances most worth checking to a new CSV file or workbook; returns how many."""
    sheet, store = Path(sheet), Path(store)
    if sheet.suffix.lower() not in (".csv", WORKBOOK):
        raise InputError(f"Cannot tell a format from the name {sheet}; end it in .csv or .xlsx.")
    if sheet.exists():
        raise InputError(
            f"{sheet} exists, and may hold verdicts; read them with --read, or name another file."
        )
    if not sheet.parent.is_dir():
        raise InputError(f"There is no folder {sheet.parent} to write {sheet.name} in.")
    if actor:
        with QueryRunner(store, settings=Settings.from_environment()) as runner:
            actor = local_name(resolve(runner, actor, "actor"))
    with Snapshot(store) as snapshot:
        rows = list(map(_row, worth_checking(snapshot.store, actor=actor)[:limit]))
    if not rows:
        raise InputError(f"The store in {store} has no such stance left to check.")
    with replacing(sheet) as draft:
        if sheet.suffix.lower() == WORKBOOK:
            _write_workbook(draft, rows)
        else:
            write_rows(draft, _COLUMNS, rows)
    return len(rows)


def _row(choice: Choice) -> Row:
    edge = choice.edge
    cells: dict[str, str | float | None] = {
        "source": f"{edge.source_name} ({edge.source})",
        "polarity": choice.claim.wording,
        "target": f"{edge.target_name} ({edge.target})",
        "sentence": edge.evidence,
        "topic": edge.topic,
        "voice": f"{edge.voice} ({edge.reporter})" if edge.reporter else edge.voice,
        "date": edge.date,
        "link": edge.url,
        "confidence": edge.confidence,
        "why": "; ".join(choice.reasons),
        "key": choice.claim.key,
    }
    return [cells.get(column) or "" for column in _COLUMNS]


def _write_workbook(path: Path, rows: Sequence[Row]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for number, row in enumerate([list(_COLUMNS), *rows], 1):
        for column, (name, value) in enumerate(zip(_COLUMNS, row, strict=True), 1):
            cell = sheet.cell(number, column)
            if isinstance(value, float):
                cell.value = value
            elif value:
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value)
                cell.data_type = "s"  # Or a headline that starts with "=" would be a formula.
            cell.font = Font(bold=number == 1)
            cell.alignment = Alignment(vertical="top", wrap_text=name not in ("link", "key"))
    for column, width in enumerate(_COLUMNS.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "B2"
    menu = DataValidation(type="list", formula1=f'"{",".join(VERDICTS)}"', allow_blank=True)
    menu.add(f"A2:A{len(rows) + 1}")
    sheet.add_data_validation(menu)
    workbook.save(path)
