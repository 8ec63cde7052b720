"""`detente beliefs`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from detente.cli.build import AliasesOption, ColumnOption, DateOrderOption, named_columns, watched
from detente.cli.options import KbOption, LangOption, ModelOption
from detente.errors import InputError
from detente.private_states import Method

if TYPE_CHECKING:
    from detente.pipeline.beliefs.inputs import Choices


def beliefs(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="News, forum threads in XML, and their Rich ERE."),
    ],
    best: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write BeSt XML there, and print nothing.")
    ] = None,
    store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Add to this store, and print nothing.")
    ] = None,
    method: Annotated[Method, typer.Option(help="What reads English.")] = "adapter",
    weights: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Belief models that you have trained.")
    ] = None,
    kb: KbOption = None,
    lang: LangOption = None,
    date_order: DateOrderOption = None,
    column: ColumnOption = None,
    aliases: AliasesOption = None,
    model: ModelOption = None,
) -> None:
    """Print who believes or feels what, and on whose word, as JSON Lines."""
    if best and store:
        raise InputError("--best and --store both say where the results go; give one of them.")

    import orjson

    from detente.pipeline.beliefs.best import write_best
    from detente.pipeline.beliefs.finding import add_beliefs, find_beliefs

    with watched(aliases=aliases, model=model) as options:
        choices: Choices = {
            "method": method,
            "weights": weights,
            "kb": kb or (),
            "lang": lang,
            "date_order": date_order,
            "columns": named_columns(column),
            "options": options,
        }
        if store:
            add_beliefs(files, store=store, **choices)
        elif best:
            write_best(find_beliefs(files, **choices), best)
        else:
            for found in find_beliefs(files, **choices):
                for state in found.states:
                    sys.stdout.buffer.write(orjson.dumps(state, default=list) + b"\n")
