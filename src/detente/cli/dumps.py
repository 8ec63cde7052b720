"""`detente export` and `detente import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from detente.cli.options import StoreOption, tell
from detente.settings import DEFAULT_STORE, Settings

MAX_WARNINGS = 50


def export(
    out: Annotated[
        Path,
        typer.Argument(
            help="Ends in .ttl, .nt or .jsonld for the whole graph, or in .csv, .parquet or "
            ".gexf for its edges. Add .gz, .bz2 or .xz to compress."
        ),
    ],
    vocabulary: Annotated[
        Literal["detente", "politiquices"], typer.Option(help="The terms in which to write RDF.")
    ] = "detente",
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the graph to a file, in the format that its extension names."""
    from detente.graph.exporting import export_graph

    export_graph(store, out, vocabulary=vocabulary)
    tell(f"Wrote {out}.")


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            help="A dump from Detente or Politiquices (.ttl, .nt, .jsonld), or labelled "
            "Politiquices headlines (.jsonl), compressed or not."
        ),
    ],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Add the stances in a dump to the store, making the store if need be."""
    from detente.graph.importing import import_file

    tell(f"Reading {file}...")
    report = import_file(store, file, settings=Settings.from_environment())
    for warning in report.warnings[:MAX_WARNINGS]:
        tell(warning)
    if len(report.warnings) > MAX_WARNINGS:
        tell(f"There are {len(report.warnings) - MAX_WARNINGS:,} more warnings.")
    for what, count in report.left_out.items():
        tell(f"Left out {what}: {count:,}.")
    tell(f"Stances read: {report.stances:,}; new to {store}: {report.added:,}.")
