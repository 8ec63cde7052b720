"""A line of the table that the benchmark prints."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    figure: str
    comparison: str = ""
