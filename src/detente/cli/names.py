"""`detente kb search` and `detente kb missing`."""

import datetime
from collections.abc import Sequence
from typing import Annotated

import typer

from detente.cli.build import watched
from detente.cli.options import IndexOption, StoreOption, tell
from detente.settings import DEFAULT_STORE

LimitOption = Annotated[int, typer.Option(min=1, metavar="N", help="The most rows to show.")]


def search(
    name: Annotated[str, typer.Argument(help="A name as news would write it.")],
    date: Annotated[
        datetime.datetime | None,
        typer.Option(formats=["%Y-%m-%d", "%Y-%m", "%Y"], help="When the news appeared."),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="L", help="By default, the store's main language.")
    ] = None,
    limit: LimitOption = 10,
    index: IndexOption = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Show who a name may be, and why one candidate wins or none does."""
    from detente.linking.verdict import LEAST_SHARE
    from detente.pipeline.inspecting import search_name
    from detente.pipeline.options import Options

    day = date.date() if date else None
    verdict, kb = search_name(store, name, date=day, lang=lang, options=Options(index=index))
    if not verdict.candidates:
        tell(f"No actor is called {name!r}, or the alias file says never to link it.")
        return
    _print(
        ["id", "name", "share", "why"],
        [(c.id, kb[c.id].label(), f"{c.share:.0%}", c.reason) for c in verdict.candidates[:limit]],
    )
    if winner := verdict.winner:
        tell(f"{name!r} is linked to {winner.id}, which has at least {LEAST_SHARE:.0%}.")
    else:
        tell(f"{name!r} stays unlinked, as no one has {LEAST_SHARE:.0%}; --aliases can settle it.")


def missing(
    limit: LimitOption = 30,
    sample: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most stored articles to read.")
    ] = 50_000,
    index: IndexOption = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Rank the names that keep going unlinked in the stored news."""
    from detente.pipeline.inspecting import MissingName, missing_names

    with watched(index=index) as options:
        names = missing_names(store, limit=limit, sample=sample, options=options)
    _print(MissingName._fields, names)


def _print(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from pyoxigraph import Literal

    from detente.cli.tables import print_table
    from detente.queries.table import Table

    cells = (zip(columns, map(Literal, map(str, row)), strict=True) for row in rows)
    print_table(Table(list(columns), [dict(row) for row in cells]), {})
