"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

StoreOption = Annotated[Path, typer.Option("--store", metavar="DIR", help="The store's folder.")]
KbOption = Annotated[
    list[Path] | None,
    typer.Option("--kb", metavar="FILE", help="Wikidata entity JSON; repeat it for more files."),
]
LangOption = Annotated[
    str | None,
    typer.Option("--lang", metavar="L", help="The language of rows that state none: en or pt."),
]
IndexOption = Annotated[
    str | None,
    typer.Option("--index", metavar="URL", help="Keep the alias index on this Elasticsearch."),
]
ModelOption = Annotated[
    str | None,
    typer.Option(metavar="NAME|DIR", help="minilm, accurate, distilbert, or a trained folder."),
]


def tell(message: str) -> None:
    """Print progress or a warning, leaving standard output to results."""
    typer.echo(message, err=True)
