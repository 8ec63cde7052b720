"""Python values as RDF terms, and short ways to state and to select them."""

import datetime
import re
from collections.abc import Iterator
from typing import TypeGuard, cast
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, QuerySolutions, Store

from detente.graph.vocabulary import PREFIXES, RDF, XSD

Term = NamedNode | Literal

_ITEM = re.compile(re.escape(PREFIXES["wd"]) + "Q[1-9][0-9]*")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_NOT_IN_AN_IRI = re.compile(r'[\s"<>\\^`{|}\[\]\x00-\x1f\x7f-\x9f]|%(?![0-9A-Fa-f]{2})')


def describe(
    subject: NamedNode | BlankNode, *properties: tuple[NamedNode, Term | None]
) -> Iterator[Quad]:
    """A triple for each property that has a value."""
    return (Quad(subject, name, value) for name, value in properties if value is not None)


def select(store: Store, query: str) -> QuerySolutions:
    """Run a SELECT of our own. A user's query belongs in a worker."""
    return cast(QuerySolutions, store.query(query, prefixes=PREFIXES))


def describes(store: Store, node: NamedNode) -> bool:
    """Whether the graph holds this article, stance or entity, not just a link to it."""
    return any(store.quads_for_pattern(node, RDF.type, None))


def is_item(term: object) -> TypeGuard[NamedNode]:
    """Whether this is the IRI of a Wikidata item."""
    return isinstance(term, NamedNode) and _ITEM.fullmatch(term.value) is not None


def decimal(number: float) -> Literal:
    """A score to four places, in the form in which the store gives it back."""
    digits = f"{number:z.4f}".rstrip("0").rstrip(".")
    return Literal(digits, datatype=XSD.decimal)


def day(date: datetime.date | None) -> Literal | None:
    return Literal(date.isoformat(), datatype=XSD.date) if date else None


def string(text: str | None) -> Literal | None:
    return Literal(text) if text else None


def address(url: str | None) -> Term | None:
    """A web address as an IRI, escaped as a browser would; anything else as a plain string."""
    if not url or not _WEB_ADDRESS.match(url):
        return string(url)
    page, mark, fragment = _NOT_IN_AN_IRI.sub(lambda found: quote(found[0]), url).partition("#")
    try:
        return NamedNode(page + mark + fragment.replace("#", "%23"))
    except ValueError:
        return Literal(url)
