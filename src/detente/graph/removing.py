"""Finding articles by what a user knows of them, and what outlasts an article's passages."""

from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad, Store

from detente.graph.terms import Term, address, describes
from detente.graph.vocabulary import DT, PROV, RDF, SCHEMA, local_name, own_iri


def articles_called(store: Store, name: str) -> set[str]:
    """The ids of those that have this id or address."""
    url = address(name)
    found = {each for link in (SCHEMA.url, DT.originalUrl) for each in _articles(store, link, url)}
    if name.isascii() and name.isalnum() and describes(store, own_iri("article", name)):
        found.add(name)
    return found


def articles_of_outlet(store: Store, outlet: str) -> set[str]:
    return set(_articles(store, DT.outlet, Literal(outlet)))


def derived_quads(store: Store, articles: Iterable[str]) -> set[Quad]:
    """The beliefs and candidates that rest on these articles, and the links to them."""
    nodes = _pointing_at(store, articles, PROV.wasDerivedFrom)
    # A candidate's score rests on all their sentences, so the others go too.
    parts = (
        q.object for n in nodes for q in store.quads_for_pattern(n, DT.candidateSentence, None)
    )
    nodes |= {part for part in parts if isinstance(part, NamedNode)}
    links = {quad for node in nodes for quad in store.quads_for_pattern(None, None, node)}
    return links | _descriptions(store, nodes)


def correction_quads_of(store: Store, articles: Iterable[str]) -> set[Quad]:
    return _descriptions(store, _pointing_at(store, articles, DT.corrects))


def _articles(store: Store, link: NamedNode, value: Term | None) -> Iterator[str]:
    for quad in store.quads_for_pattern(None, link, value) if value else ():
        node = quad.subject
        if isinstance(node, NamedNode) and Quad(node, RDF.type, SCHEMA.NewsArticle) in store:
            yield local_name(node)


def _pointing_at(store: Store, articles: Iterable[str], link: NamedNode) -> set[NamedNode]:
    wanted = {own_iri("article", article) for article in articles}
    quads = store.quads_for_pattern(None, link, None)
    return {q.subject for q in quads if q.object in wanted and isinstance(q.subject, NamedNode)}


def _descriptions(store: Store, nodes: Iterable[NamedNode]) -> set[Quad]:
    return {quad for node in nodes for quad in store.quads_for_pattern(node, None, None)}
