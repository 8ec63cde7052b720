"""Prints the rows of a result, for a terminal or for a spreadsheet, always as UTF-8."""

import re
from collections.abc import Collection, Mapping

import typer
from pyoxigraph import NamedNode

from detente.graph.spreadsheet import to_csv
from detente.queries.table import Cell, Table, abbreviated, qid, text

# Control characters, line breaks, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
# One longer cell pushes the rest of its own row along, instead of widening every row.
_WIDEST_COLUMN = 60


def printable(words: str) -> str:
    return _UNPRINTABLE.sub(" ", words)


def print_table(table: Table, labels: Mapping[Cell, str], *, beneath: Collection[str] = ()) -> None:
    """Aligned columns. Those named in `beneath` get a line each under their row."""
    across = [name for name in table.columns if name not in beneath]
    below = [name for name in table.columns if name in beneath]
    grid = [[printable(_shown(row[name], labels)) for name in across] for row in table.rows]
    widths = [
        min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(across, *grid, strict=True)
    ]
    lines = [_aligned(across, widths), _aligned(["-" * width for width in widths], widths)]
    for row, cells in zip(table.rows, grid, strict=True):
        lines.append(_aligned(cells, widths))
        lines += [f"    {printable(text(row[name]))}" for name in below if row[name] is not None]
    typer.echo("\n".join(lines).encode())


def print_csv(table: Table) -> None:
    """The cells of SPARQL results CSV, except that no text can pass for a formula."""
    cells = ([row[name] for name in table.columns] for row in table.rows)
    rows = ([c.value if isinstance(c, NamedNode) else text(c) for c in row] for row in cells)
    typer.echo(to_csv([table.columns, *rows], "utf-8"), nl=False)


def _aligned(cells: list[str], widths: list[int]) -> str:
    return "  ".join(map(str.ljust, cells, widths)).rstrip()


def _shown(cell: Cell, labels: Mapping[Cell, str]) -> str:
    return f"{labels[cell]} ({qid(cell)})" if cell in labels else abbreviated(cell)
