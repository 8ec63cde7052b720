"""`detente remove`."""

from typing import Annotated

import typer

from detente.cli.build import AnalysisOption, watched
from detente.cli.options import StoreOption, tell
from detente.settings import DEFAULT_STORE


def remove(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT]...",
            help="A file, folder or feed that was built; an outlet; an article's URL or IRI.",
        ),
    ] = None,
    analysis: AnalysisOption = True,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Take news out of a store, with all that was derived from it. Alone, list the sources."""
    from detente.cli.tables import printable
    from detente.pipeline import removing

    if not names:
        for source, rows in sorted(removing.stored_sources(store).items()):
            typer.echo(f"{rows:>10,}  {printable(source)}")
        return
    with watched() as options:
        removal = removing.remove(names, store=store, analysis=analysis, options=options)
    if removal.rows:
        tell(f"Rows removed: {removal.rows:,}")
    tell(f"Stances removed: {removal.stances:,}")
