"""`detente query`."""

import re
import sys
from contextlib import nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from detente.cli.options import StoreOption, tell
from detente.errors import InputError
from detente.settings import DEFAULT_STORE, Settings

if TYPE_CHECKING:
    from detente.queries.answers import Answer

TimeoutOption = Annotated[
    float | None, typer.Option(metavar="SECONDS", min=0.001, help="How long a query may run.")
]


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    TTL = "ttl"


def _option(metavar: str | None, description: str, *flags: str, least: int | None = None) -> Any:
    return typer.Option(
        *flags, metavar=metavar, help=description, min=least, rich_help_panel="Named queries"
    )


def query(
    question: Annotated[str | None, typer.Argument(metavar="[NAME|'SPARQL'|FILE.rq]")] = None,
    store: StoreOption = DEFAULT_STORE,
    output: Annotated[
        Format, typer.Option("--format", help="json is SPARQL results JSON; ttl is for triples.")
    ] = Format.TABLE,
    lang: Annotated[
        Literal["en", "pt"] | None, typer.Option(help="The language of labels, if not English.")
    ] = None,
    timeout: TimeoutOption = None,
    source: Annotated[str | None, _option("WHO", "Who supports or opposes: a name or QID.")] = None,
    target: Annotated[str | None, _option("WHO", "Who is supported or opposed.")] = None,
    actor: Annotated[str | None, _option("WHO", "Someone on either side.")] = None,
    polarity: Annotated[str | None, _option("SIDE", "support or opposition.")] = None,
    source_party: Annotated[list[str] | None, _option("PARTY", "Repeat it for several.")] = None,
    target_party: Annotated[list[str] | None, _option("PARTY", "Repeat it for several.")] = None,
    government: Annotated[str | None, _option("NAME", "A cabinet, such as XXII.")] = None,
    office: Annotated[str | None, _option("NAME", "Only the terms in this office.")] = None,
    since: Annotated[str | None, _option("DATE", "The first year, month or day.")] = None,
    until: Annotated[str | None, _option("DATE", "The last year, month or day.")] = None,
    exact_dates: Annotated[
        bool, _option(None, "Leave out news dated by an archive's capture.", "--exact-dates")
    ] = False,
    hearsay: Annotated[
        str | None, _option("with|without", "Stances on someone else's word; only `news` has them.")
    ] = None,
    min_confidence: Annotated[str | None, _option("0..1", "The least confidence.")] = None,
    min_stances: Annotated[str | None, _option("N", "How many make a burst or a side.")] = None,
    days: Annotated[str | None, _option("N", "How far to look before and after.")] = None,
    by: Annotated[str | None, _option("PERIOD", "year or month.")] = None,
    list_name: Annotated[str | None, _option("NAME", "A list that `facts` was given.")] = None,
    properties: Annotated[
        list[str] | None, _option("P102,P39", "Add Wikidata properties to the actors.", "--with")
    ] = None,
    limit: Annotated[int | None, _option("N", "The most rows to show.", least=1)] = None,
    show_sparql: Annotated[bool, _option(None, "Print the SPARQL instead.", "--sparql")] = False,
) -> None:
    """Ask the store a named query or your own SPARQL. With neither, list the named queries."""
    options = {
        "source": source,
        "target": target,
        "actor": actor,
        "polarity": polarity,
        "source_party": source_party,
        "target_party": target_party,
        "government": government,
        "office": office,
        "since": since,
        "until": until,
        "exact_dates": exact_dates,
        "hearsay": hearsay,
        "min_confidence": min_confidence,
        "min_stances": min_stances,
        "days": days,
        "by": by,
        "list_name": list_name,
    }
    settings = settings_with(timeout)
    if question is None:
        _list_queries()
    elif not re.fullmatch(r"[\w-]{2,}", question):
        if any([*options.values(), properties, limit, show_sparql]):
            raise InputError("Options such as --since and --with are only for named queries.")
        _answer_sparql(read_sparql(question, settings), store, output, lang, settings)
    elif output is Format.TTL:
        raise InputError("A named query gives rows, not triples; ask for table, csv or json.")
    else:
        from detente.graph.querying import QueryRunner
        from detente.queries.answers import answer, sparql_for
        from detente.queries.library import named_query

        named_query(question)  # A mistyped name matters more than a missing store.
        with QueryRunner(store, settings=settings) as runner:
            if show_sparql:
                typer.echo(sparql_for(runner, question, options))
                return
            added = properties or ()
            found = answer(runner, question, options, properties=added, lang=lang, limit=limit)
        _print_answer(found, output)


def settings_with(timeout: float | None) -> Settings:
    settings = Settings.from_environment()
    return replace(settings, query_timeout=timeout or settings.query_timeout)


def read_sparql(question: str, settings: Settings) -> str:
    """The argument itself, unless it names a file or standard input."""
    from detente.graph.querying import check_size

    if question != "-" and not question.lower().endswith((".rq", ".sparql", ".txt")):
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


def _answer_sparql(
    sparql: str, store: Path, output: Format, lang: str | None, settings: Settings
) -> None:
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
            typer.echo("\n".join(map(printable, lines)).encode(), nl=False)
        elif output is Format.CSV:
            print_csv(Table.from_result(result))
        else:
            table = Table.from_result(result)
            cells = (cell for row in table.rows for cell in row.values())
            print_table(table, labels(runner, cells, lang))


def _list_queries() -> None:
    from detente.queries.library import named_queries

    headings = {
        False: "Who supports or opposes whom",
        True: "From the results of `analyze`, `beliefs` and `facts`",
    }
    for of_results, heading in headings.items():
        typer.secho(f"{heading}:\n", bold=True)
        for each in named_queries():
            if bool(each.reads) == of_results:
                typer.echo(f"{each.name}: {each.summary}")
                typer.secho(f"    detente query {each.name} {each.example}", dim=True)
        typer.echo()


def _print_answer(found: "Answer", output: Format) -> None:
    from detente.cli.tables import print_csv, print_table, printable
    from detente.queries.table import Table

    if output is Format.JSON:
        typer.echo(found.labelled().to_json().encode())
    elif output is Format.CSV:
        print_csv(found.labelled())
    else:
        columns = [column for column in found.table.columns if column not in found.settled]
        print_table(Table(columns, found.table.rows), found.labels, beneath=("evidence", "link"))
    for note in found.notes if found.table.rows else (*found.notes, "No news matches."):
        tell(printable(note))
