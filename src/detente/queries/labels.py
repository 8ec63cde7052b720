"""The names to show beside QIDs."""

from collections.abc import Iterable, Iterator

from detente.graph.querying import QueryRunner
from detente.queries.table import Cell, Row, fetch, qid, text

# Few enough to stay well inside the limit on a query's length.
_ITEMS_PER_QUERY = 500


def about(runner: QueryRunner, items: Iterable[tuple[Cell, Cell]], pattern: str) -> Iterator[Row]:
    """The matches of a pattern for each `?item` and `?date`. What is no item is passed over."""
    rows = [f"({item} {date or 'UNDEF'})" for item, date in set(items) if qid(item)]
    for start in range(0, len(rows), _ITEMS_PER_QUERY):
        values = f"VALUES (?item ?date) {{ {' '.join(rows[start : start + _ITEMS_PER_QUERY])} }}"
        yield from fetch(runner, f"SELECT * {{ {values} {pattern} }}").rows


def labels(runner: QueryRunner, cells: Iterable[Cell]) -> dict[Cell, str]:
    """The name of each item among the cells, if the store has one."""
    named = about(runner, ((cell, None) for cell in cells), "LATERAL { ?item dt:name ?name }")
    return {
        row["item"]: text(row["name"]) for row in named if text(row["name"]) != qid(row["item"])
    }
