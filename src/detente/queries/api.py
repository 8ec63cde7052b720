"""One-call access to a store from Python."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from detente.files import File
from detente.graph.messages import Query
from detente.graph.querying import QueryRunner
from detente.queries.answers import answer
from detente.queries.table import fetch
from detente.settings import Settings

if TYPE_CHECKING:
    import pandas as pd
    import rdflib


def ask(
    store: File,
    name: str,
    *,
    properties: str | Iterable[str] = (),
    lang: str | None = None,
    settings: Settings | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """The rows of a named query. The frame's `attrs` hold `notes`, `lacking` and `uncertain`."""
    with _open(store, settings) as runner:
        found = answer(runner, name, options, properties=properties, lang=lang)
    frame = found.labelled().to_frame()
    frame.attrs = {"notes": found.notes, "lacking": found.lacking, "uncertain": found.uncertain}
    return frame


def select(store: File, sparql: str, *, settings: Settings | None = None) -> "pd.DataFrame":
    """The rows of a SELECT query, with Wikidata items as QIDs."""
    with _open(store, settings) as runner:
        return fetch(runner, sparql).to_frame()


def construct(store: File, sparql: str, *, settings: Settings | None = None) -> "rdflib.Graph":
    """The triples of a CONSTRUCT or DESCRIBE query."""
    import rdflib

    with _open(store, settings) as runner:
        result = runner.run(Query(sparql, rows_as=None))
    return rdflib.Graph().parse(data=result.body, format=result.media_type)


def _open(store: File, settings: Settings | None) -> QueryRunner:
    return QueryRunner(Path(store), settings=settings or Settings.from_environment())
