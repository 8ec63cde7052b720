"""The rows of a result, as RDF terms, and their conversions."""

import datetime
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from pyoxigraph import BlankNode, Literal, NamedNode, QueryResultsFormat, parse_query_results

from detente.graph.messages import Query, Result
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import PREFIXES, XSD

if TYPE_CHECKING:
    import pandas as pd

Cell = NamedNode | Literal | BlankNode | None
Row = dict[str, Cell]

_PYTHON_TYPES: dict[NamedNode, Callable[[str], object]] = {
    XSD.integer: int,
    XSD.decimal: float,
    XSD.double: float,
    XSD.float: float,
    XSD.boolean: lambda text: text == "true",
    XSD.date: datetime.date.fromisoformat,
    XSD.dateTime: datetime.datetime.fromisoformat,
}


@dataclass(frozen=True, slots=True)
class Table:
    columns: list[str]
    rows: list[Row]

    @classmethod
    def from_result(cls, result: Result) -> Self:
        """From SPARQL results JSON. The answer to an ASK becomes one cell, `answer`."""
        found: Any = parse_query_results(result.body, QueryResultsFormat.JSON)
        if not hasattr(found, "variables"):
            return cls(["answer"], [{"answer": Literal(bool(found))}])
        columns = [variable.value for variable in found.variables]
        return cls(columns, [dict(zip(columns, row, strict=True)) for row in found])

    def to_frame(self) -> "pd.DataFrame":
        """Numbers and dates as such, Wikidata items as QIDs, and all else as strings."""
        import pandas as pd

        records = [[python_value(row[name]) for name in self.columns] for row in self.rows]
        return pd.DataFrame(records, columns=self.columns)

    def to_json(self) -> str:
        """As SPARQL results JSON."""
        bindings = [
            {name: _binding(cell) for name in self.columns if (cell := row[name]) is not None}
            for row in self.rows
        ]
        document = {"head": {"vars": self.columns}, "results": {"bindings": bindings}}
        return json.dumps(document, ensure_ascii=False)


def fetch(runner: QueryRunner, sparql: str) -> Table:
    return Table.from_result(runner.run(Query(sparql, triples_as=None)))


def qid(cell: Cell) -> str | None:
    """The id of a Wikidata item; None for anything else."""
    if isinstance(cell, NamedNode) and cell.value.startswith(PREFIXES["wd"] + "Q"):
        return cell.value.removeprefix(PREFIXES["wd"])
    return None


def text(cell: Cell) -> str:
    return qid(cell) or str(getattr(cell, "value", cell or ""))


def abbreviated(cell: Cell) -> str:
    """As `text`, with a prefix in place of a known namespace."""
    if isinstance(cell, NamedNode) and not qid(cell):
        for prefix, namespace in PREFIXES.items():
            name = cell.value.removeprefix(namespace)
            if name != cell.value and "/" not in name:
                return f"{prefix}:{name}"
    return text(cell)


def python_value(cell: Cell) -> Any:
    if isinstance(cell, Literal) and (convert := _PYTHON_TYPES.get(cell.datatype)):
        with suppress(ValueError):  # RDF allows ill-formed values, and years before 1.
            return convert(cell.value)
    return None if cell is None else text(cell)


def _binding(cell: NamedNode | Literal | BlankNode) -> dict[str, str]:
    if not isinstance(cell, Literal):
        return {"type": "uri" if isinstance(cell, NamedNode) else "bnode", "value": cell.value}
    binding = {"type": "literal", "value": cell.value}
    if cell.language:
        binding["xml:lang"] = cell.language
    elif cell.datatype != XSD.string:
        binding["datatype"] = cell.datatype.value
    return binding
