"""`detente query`."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from detente.cli.options import StoreOption
from detente.errors import InputError
from detente.settings import DEFAULT_STORE, Settings

TimeoutOption = Annotated[
    float | None, typer.Option(metavar="SECONDS", min=0.001, help="How long a query may run.")
]


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    TTL = "ttl"


def query(
    question: Annotated[str, typer.Argument(metavar="'SPARQL'|FILE.rq")],
    store: StoreOption = DEFAULT_STORE,
    output: Annotated[
        Format, typer.Option("--format", help="json is SPARQL results JSON; ttl is for triples.")
    ] = Format.TABLE,
    timeout: TimeoutOption = None,
) -> None:
    """Ask the store a question."""
    settings = settings_with(timeout)
    _answer_sparql(_read_sparql(question, settings), store, output, settings)


def settings_with(timeout: float | None) -> Settings:
    settings = Settings.from_environment()
    return replace(settings, query_timeout=timeout or settings.query_timeout)


def _read_sparql(question: str, settings: Settings) -> str:
    """The argument itself, unless it names a file or standard input."""
    from detente.graph.querying import check_size

    if question != "-" and not question.lower().endswith((".rq", ".sparql")):
        return question
    try:
        with (
            nullcontext(sys.stdin.buffer) if question == "-" else Path(question).open("rb") as file
        ):
            content = file.read(settings.max_query_bytes + 1)
        check_size(len(content), settings)
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{question} cannot be read: {error.strerror}; check the path.") from None
    except UnicodeDecodeError:
        raise InputError(f"{question} is not UTF-8 text; save it again as UTF-8.") from None


def _answer_sparql(sparql: str, store: Path, output: Format, settings: Settings) -> None:
    from detente.cli.tables import print_csv, print_table, printable
    from detente.graph.messages import RESULTS_JSON, TURTLE, Query
    from detente.graph.querying import QueryRunner
    from detente.queries.labels import labels
    from detente.queries.table import Table

    rows_as = None if output is Format.TTL else RESULTS_JSON
    triples_as = TURTLE if output in (Format.TABLE, Format.TTL) else None
    with QueryRunner(store, settings=settings) as runner:
        result = runner.run(Query(sparql, rows_as, triples_as))
        if output in (Format.JSON, Format.TTL):
            typer.echo(result.body)
        elif result.media_type == TURTLE:  # Triples make no table, so they are shown as Turtle.
            lines = result.body.decode().expandtabs(4).split("\n")
            sys.stdout.write("\n".join(map(printable, lines)))
        elif output is Format.CSV:
            print_csv(Table.from_result(result))
        else:
            table = Table.from_result(result)
            print_table(table, labels(runner, (c for row in table.rows for c in row.values())))
