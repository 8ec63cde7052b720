"""`detente facts`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from detente.cli.build import watched
from detente.cli.options import StoreOption, tell
from detente.cli.query import read_sparql
from detente.errors import InputError
from detente.files import replacing
from detente.settings import DEFAULT_STORE

if TYPE_CHECKING:
    from detente.pipeline.facts.report import FactsReport

_NAMES_SHOWN = 10


def facts(
    known: Annotated[
        str, typer.Argument(metavar="LIST", help="A CSV or workbook of names, SPARQL, or FILE.rq.")
    ],
    keywords: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Read only sentences with a word that starts so."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The list's name in the store, if not its file's.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How far down to look.")] = 100,
    everyone: Annotated[
        bool, typer.Option("--all", help="Show the candidates of earlier runs too.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new CSV file, in place of stdout.")
    ] = None,
    quickstatements: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file of commands for Wikidata.")
    ] = None,
    statement: Annotated[
        str | None, typer.Option(metavar="P=Q", help="What those commands say: P1196=Q149086.")
    ] = None,
    model: Annotated[Literal["logistic", "cnn"], typer.Option(help="The classifier.")] = "logistic",
    labels: Annotated[Literal["soft", "hard"], typer.Option(help="soft trains by EM.")] = "soft",
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Given part of a list of people, rank those in the news who may belong on it too."""
    if bool(quickstatements) != bool(statement):
        raise InputError("--quickstatements FILE and --statement P=Q go together; give both.")
    _check_outputs(*filter(None, (out, quickstatements)))
    from detente.pipeline.facts.searching import find_facts

    is_query_file = known.lower().endswith((".rq", ".sparql"))
    is_query = is_query_file or ("{" in known and not known.lower().endswith((".csv", ".xlsx")))
    with watched() as options:
        report = find_facts(
            () if is_query else known,
            sparql=read_sparql(known, options.settings) if is_query else None,
            name=name or (Path(known).stem if is_query_file else None),
            keywords=[word for each in keywords or () for word in each.split(",") if word.strip()],
            store=store,
            top=top,
            everyone=everyone,
            statement=statement,
            model=model,
            labels=labels,
            options=options,
        )
    _write(report, out, quickstatements)
    _summarise(report, top=top, everyone=everyone)


def _check_outputs(*paths: Path) -> None:
    """A later run has fewer rows, and must not take the place of an earlier one's file."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("--out and --quickstatements name the same file; give each its own.")
    for path in paths:
        if path.exists():
            raise InputError(f"{path} exists, and may hold your notes; name another file.")
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent} to write {path.name} in.")
        if path.suffix.lower() == ".xlsx":
            raise InputError(f"{path} would hold plain text; end its name in .csv or .txt.")


def _write(report: "FactsReport", out: Path | None, quickstatements: Path | None) -> None:
    from detente.graph.spreadsheet import to_csv, write_rows
    from detente.pipeline.facts.report import COLUMNS

    if out:
        with replacing(out) as draft:
            write_rows(draft, COLUMNS, report.rows())
    else:
        typer.echo(to_csv([COLUMNS, *report.rows()]), nl=False)
    if quickstatements:
        with replacing(quickstatements) as draft:
            draft.write_text("".join(f"{line}\n" for line in report.quickstatements), "utf-8")
        tell(
            f"Wrote {len(report.quickstatements):,} commands to {quickstatements}; delete each "
            "that its source does not bear out. The rest lack a QID or a link, or have it already."
        )


def _summarise(report: "FactsReport", *, top: int, everyone: bool) -> None:
    from detente.cli.tables import printable

    listed = len(report.found) + len(report.not_found)
    tell(f"Learnt from {len(report.found):,} of the {listed:,} on the list.")
    if report.not_found:
        names = ", ".join(person.name for person in report.not_found[:_NAMES_SHOWN])
        tell(printable(f"Not found: {names}{', …' * (len(report.not_found) > _NAMES_SHOWN)}"))
    new = len(report.leads) - (report.earlier if everyone else 0)
    tell(printable(f"New candidates for {report.name!r} in the top {top:,}: {new:,}."))
    if report.earlier and not everyone:
        tell(f"Shown before: {report.earlier:,}; --all shows them again.")
