"""The library's queries read straight into data frames, for callers that want many rows fast."""

import io
from collections.abc import Collection

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from detente.graph.articles import POLARITIES, VOICES
from detente.graph.messages import Query
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import PREFIXES
from detente.queries.library import Terms, bind, template
from detente.queries.options import NAMING

ITEM_COLUMNS = frozenset({*NAMING, "item", "group", "party"})

_WORDS = {node.value: str(word) for word, node in (POLARITIES | VOICES).items()}


def read_frame(
    runner: QueryRunner,
    path: str,
    terms: Terms | None = None,
    *,
    side: str = "",
    numbers: Collection[str] = (),
    window: range | None = None,
) -> pd.DataFrame:
    """The rows of a file under `sparql/`, with items as QIDs and "" where text is unbound."""
    sparql = bind(template(path, side), terms or {})
    if window:
        sparql += f"\nOFFSET {window.start} LIMIT {len(window)}"
    body = runner.run(Query(sparql, rows_as="text/csv", triples_as=None)).body
    columns = body[: body.index(b"\r")].decode().split(",")
    types = {name: pa.float64() if name in numbers else pa.string() for name in columns}
    frame: pd.DataFrame = csv.read_csv(
        io.BytesIO(body),
        parse_options=csv.ParseOptions(newlines_in_values=True),
        convert_options=csv.ConvertOptions(column_types=types),
    ).to_pandas()
    for name in ITEM_COLUMNS.intersection(columns):
        frame[name] = frame[name].str.removeprefix(PREFIXES["wd"])
    for name in {"polarity", "voice"}.intersection(columns):
        frame[name] = frame[name].map(_WORDS).fillna("").astype(str)
    return frame
