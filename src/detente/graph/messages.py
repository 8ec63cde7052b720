"""What passes between a `QueryRunner` and its workers."""

from typing import NamedTuple

from detente.errors import InputError

RESULTS_JSON = "application/sparql-results+json"
TURTLE = "text/turtle"


class QueryError(InputError):
    """The query is not valid SPARQL, or asks for something that is refused."""


class LimitError(QueryError):
    """The query needed more time, memory or room than the settings allow."""


class BusyError(LimitError):
    """Other queries took all the workers, so the same one may well succeed later."""


class FormatError(QueryError):
    """The kind of result that the query gives cannot be written in the format asked for."""


class Query(NamedTuple):
    """A query, and how to write its result. A media type of None means "not wanted"."""

    sparql: str
    rows_as: str | None = RESULTS_JSON
    """For SELECT and ASK."""
    triples_as: str | None = TURTLE
    """For CONSTRUCT and DESCRIBE."""
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()


class Result(NamedTuple):
    """A whole result: one that passes a limit is an error, never cut short."""

    media_type: str
    body: bytes
