"""Options and consoles that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

StoreOption = Annotated[Path, typer.Option("--store", metavar="DIR", help="The store's folder.")]


def tell(message: str) -> None:
    """Print progress or a warning, leaving standard output to results."""
    typer.echo(message, err=True)
