"""`detente review`."""

from pathlib import Path
from typing import Annotated

import typer

from detente.cli.build import watched
from detente.cli.options import StoreOption, tell
from detente.errors import InputError
from detente.settings import DEFAULT_STORE


def review(
    sheet: Annotated[Path, typer.Argument(help="Ends in .csv or .xlsx.")] = Path("review.csv"),
    read: Annotated[
        bool, typer.Option("--read", help="Apply the sheet's verdicts to the store.")
    ] = False,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who gave the verdicts; the graph shows it.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to write.")] = 100,
    actor: Annotated[
        str | None, typer.Option(metavar="NAME", help="Write only this actor's stances.")
    ] = None,
    analysis: Annotated[
        bool, typer.Option(help="After --read, refit the corpus models that the store had.")
    ] = True,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the stances most worth checking to a spreadsheet, or read its verdicts back."""
    if read:
        _read(sheet, store, author, analysis=analysis)
        return
    if author:
        raise InputError("--author signs verdicts, so it needs --read.")
    from detente.pipeline.review.asking import write_review
    from detente.pipeline.review.claims import VERDICTS

    count = write_review(sheet, store=store, limit=limit, actor=actor)
    tell(f"Wrote {count:,} stances to {sheet}. Give each a verdict: {', '.join(VERDICTS)}.")
    tell("Then run this command again with --read --author NAME.")


def _read(sheet: Path, store: Path, author: str | None, *, analysis: bool) -> None:
    from detente.pipeline.review.reading import read_review

    with watched() as options:
        report = read_review(sheet, store=store, author=author, analysis=analysis, options=options)
        for problem in report.bad_rows:
            options.monitor.warn(problem)
    tell(f"Verdicts applied: {report.applied:,}; stored before: {report.known:,}.")
    tell(f"Rows with no verdict: {report.blank:,}.")
    if report.bad_rows:
        raise InputError(
            f"Rows not applied: {len(report.bad_rows):,}; mend them and read it again."
        )
