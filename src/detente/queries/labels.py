"""What the store says of the items in a result: their names, and how much it mentions them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal

from detente.graph.querying import QueryRunner
from detente.queries.library import bind, template
from detente.queries.table import Cell, Row, fetch, python_value, qid, text

IN_STANCES = "?use dt:source|dt:target ?item"

# Few enough to stay well inside the limit on a query's length.
_ITEMS_PER_QUERY = 500


def about(runner: QueryRunner, items: Iterable[tuple[Cell, Cell]], pattern: str) -> Iterator[Row]:
    """The matches of a pattern for each `?item` and `?date`. What is no item is passed over."""
    rows = [f"({item} {date or 'UNDEF'})" for item, date in set(items) if qid(item)]
    for start in range(0, len(rows), _ITEMS_PER_QUERY):
        values = f"VALUES (?item ?date) {{ {' '.join(rows[start : start + _ITEMS_PER_QUERY])} }}"
        yield from fetch(runner, f"SELECT * {{ {values} {pattern} }}").rows


def labels(runner: QueryRunner, cells: Iterable[Cell], lang: str | None = None) -> dict[Cell, str]:
    """The name of each item among the cells, if the store has one: in `lang` if it can be."""
    pattern = bind(template("parts/name"), {"lang": [Literal(lang)]} if lang else {})
    named = about(runner, ((cell, None) for cell in cells), pattern)
    names = {row["item"]: text(row.get("label") or row["name"]) for row in named}
    return {item: name for item, name in names.items() if name != qid(item)}


def count_uses(runner: QueryRunner, cells: Iterable[Cell], pattern: str) -> Counter[Cell]:
    """How many different `?use`s the pattern has for each `?item`."""
    count = (
        f"LATERAL {{ SELECT ?item (COUNT(DISTINCT ?use) AS ?n) {{ {pattern} }} GROUP BY ?item }}"
    )
    rows = about(runner, ((cell, None) for cell in cells), count)
    return Counter({row["item"]: python_value(row["n"]) for row in rows})
