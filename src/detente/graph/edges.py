"""The stances as a table of edges, for spreadsheets, data frames and Gephi."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from pyoxigraph import QuerySolution, Store
from xopen import xopen

from detente.graph.articles import VOICE_OF
from detente.graph.spreadsheet import write_rows
from detente.graph.terms import select
from detente.graph.vocabulary import local_name
from detente.records import Voice


class Edge(NamedTuple):
    """One stance. The fields are the columns of an edge list."""

    stance: str
    source: str
    source_name: str
    target: str
    target_name: str
    polarity: str
    confidence: float
    sentiment: float | None
    date: str | None
    date_is_capture: bool
    evidence: str | None
    url: str | None
    outlet: str | None
    topic: str | None
    checked_by: str | None
    voice: str
    reporter: str | None


_PARQUET_TYPES = dict.fromkeys(Edge._fields, "VARCHAR") | {
    "confidence": "DOUBLE",
    "sentiment": "DOUBLE",
    "date": "DATE",
    "date_is_capture": "BOOLEAN",
}
_GEXF_ATTRIBUTES = {"polarity": "string", "signed_weight": "integer", "confidence": "double"}

_EDGES = """
SELECT * {
  ?stance dt:source ?source ; dt:target ?target ; dt:polarity ?polarity ;
    dt:confidence ?confidence ; dt:article ?article .
  OPTIONAL { ?stance dt:sentiment ?sentiment }
  OPTIONAL { ?stance dt:date ?date }
  OPTIONAL { ?stance dt:dateIsCapture ?capture }
  OPTIONAL { ?stance dt:evidence ?evidence }
  OPTIONAL { ?source dt:name ?source_name }
  OPTIONAL { ?target dt:name ?target_name }
  OPTIONAL { ?article schema:url ?url }
  OPTIONAL { ?article dt:outlet ?outlet }
  OPTIONAL { ?stance dt:topic ?topic }
  OPTIONAL { ?stance dt:correction/schema:author ?author }
  OPTIONAL { ?stance dt:voice ?voice }
  OPTIONAL { ?stance dt:reporter ?reporter }
} ORDER BY ?date ?stance
"""


def read_edges(store: Store) -> Iterator[Edge]:
    """Every stance, oldest first."""
    return map(_edge, select(store, _EDGES))


def _edge(row: QuerySolution) -> Edge:
    def value(name: str) -> str | None:
        return None if row[name] is None else row[name].value

    source, target = local_name(row["source"]), local_name(row["target"])
    return Edge(
        stance=row["stance"].value,
        source=source,
        source_name=value("source_name") or source,
        target=target,
        target_name=value("target_name") or target,
        polarity=row["polarity"].value.rpartition("#")[2].lower(),
        confidence=float(row["confidence"].value),
        sentiment=float(sentiment) if (sentiment := value("sentiment")) else None,
        date=value("date"),
        date_is_capture=value("capture") == "true",
        evidence=value("evidence"),
        url=value("url"),
        outlet=value("outlet"),
        topic=value("topic"),
        checked_by=value("author"),
        voice=VOICE_OF.get(row["voice"], Voice.ASSERTED).value,
        reporter=value("reporter"),
    )


def write_csv(store: Store, path: Path) -> None:
    write_rows(path, Edge._fields, read_edges(store))


def write_parquet(store: Store, path: Path) -> None:
    import duckdb

    # DuckDB reads a file far faster than it takes rows from Python.
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as database:
        rows = Path(folder, "edges.jsonl")
        with rows.open("w") as file:
            file.writelines(json.dumps(edge._asdict()) + "\n" for edge in read_edges(store))
        table = database.read_json(str(rows), columns=_PARQUET_TYPES, format="newline_delimited")
        try:
            table.write_parquet(str(path.absolute()))
        except duckdb.IOException as error:
            raise OSError(str(error)) from error


def write_gexf(store: Store, path: Path) -> None:
    """One edge for each source, target and polarity, weighted by its stances less hearsay."""
    names: dict[str, str] = {}
    confidences = defaultdict(list)
    for edge in (edge for edge in read_edges(store) if edge.voice != Voice.HEARSAY):
        names |= {edge.source: edge.source_name, edge.target: edge.target_name}
        confidences[edge.source, edge.target, edge.polarity].append(edge.confidence)

    root = Element("gexf", xmlns="http://gexf.net/1.3", version="1.3")
    graph = SubElement(root, "graph", defaultedgetype="directed")
    attributes = SubElement(graph, "attributes", {"class": "edge", "mode": "static"})
    for name, kind in _GEXF_ATTRIBUTES.items():
        SubElement(attributes, "attribute", id=name, title=name, type=kind)
    nodes, edges = SubElement(graph, "nodes"), SubElement(graph, "edges")
    for qid, name in sorted(names.items()):
        # XML has no way to write a control character.
        label = "".join(letter if letter.isprintable() else " " for letter in name)
        SubElement(nodes, "node", id=qid, label=label)
    for (source, target, polarity), scores in sorted(confidences.items()):
        # Gephi would merge support with opposition between two actors, but for `kind`.
        ends = {"id": f"{source}-{polarity}-{target}", "source": source, "target": target}
        element = SubElement(edges, "edge", ends, kind=polarity, weight=str(len(scores)))
        values = SubElement(element, "attvalues")
        signed = len(scores) if polarity == "support" else -len(scores)
        figures = (polarity, signed, round(fmean(scores), 4))
        for name, figure in zip(_GEXF_ATTRIBUTES, figures, strict=True):
            SubElement(values, "attvalue", {"for": name, "value": str(figure)})
    indent(root)
    with xopen(path, "wb", threads=0) as file:
        ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)
