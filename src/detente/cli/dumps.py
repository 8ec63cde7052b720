"""`detente export` and `detente import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from detente.cli.options import StoreOption, tell
from detente.settings import DEFAULT_STORE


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
