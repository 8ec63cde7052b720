"""The names to show beside QIDs."""

from collections.abc import Iterable, Iterator

from detente.graph.querying import QueryRunner
from detente.queries.table import Cell, Row, fetch, qid, text

# Few enough to stay well inside the limit on a query's length.
_ITEMS_PER_QUERY = 1_000


def about(runner: QueryRunner, cells: Iterable[Cell], pattern: str) -> Iterator[Row]:
    """The matches of a pattern, with `?item` as each Wikidata item among the cells."""
    items = sorted(str(cell) for cell in set(cells) if qid(cell))
    for start in range(0, len(items), _ITEMS_PER_QUERY):
        values = " ".join(items[start : start + _ITEMS_PER_QUERY])
        yield from fetch(runner, f"SELECT * {{ VALUES ?item {{ {values} }} {pattern} }}").rows


def labels(runner: QueryRunner, cells: Iterable[Cell]) -> dict[Cell, str]:
    """The name of each item among the cells, if the store has one."""
    named = about(runner, cells, "?item dt:name ?name")
    return {
        row["item"]: text(row["name"]) for row in named if text(row["name"]) != qid(row["item"])
    }
