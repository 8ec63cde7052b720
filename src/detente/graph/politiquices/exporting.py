"""The stances in the vocabulary of Politiquices."""

from collections.abc import Iterator
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, QuerySolution, Store

from detente.graph.terms import describe, select
from detente.graph.vocabulary import DC, DT, POLITIQUICES, PREFIXES, RDF, WIKIBASE, XSD

_ARTICLES = """
SELECT * {
  { SELECT DISTINCT ?article { ?stance dt:article ?article } }
  OPTIONAL { ?article schema:headline ?title }
  OPTIONAL { ?article dt:date ?date }
  OPTIONAL { ?article schema:url ?url }
  OPTIONAL { ?article dt:originalUrl ?original }
  OPTIONAL { ?article dt:outlet ?outlet }
} ORDER BY ?date ?article
"""
_STANCES = """
SELECT * {
  ?stance dt:source ?source ; dt:target ?target ; dt:polarity ?polarity ;
    dt:confidence ?confidence ; dt:article ?article .
  OPTIONAL { ?stance dt:sourceMention [ dt:text ?source_text ; dt:startOffset ?source_start ] }
  OPTIONAL { ?stance dt:targetMention [ dt:text ?target_text ; dt:startOffset ?target_start ] }
  OPTIONAL {
    ?stance politiquices:type ?type ; politiquices:ent1_str ?text1 ; politiquices:ent2_str ?text2
  }
  # Politiquices cannot mark hearsay, so only what came from there goes back.
  FILTER (BOUND(?type) || NOT EXISTS { ?stance dt:voice dt:Hearsay })
  BIND (COALESCE(STRSTARTS(?type, "ent2"), ?target_start < ?source_start, false) AS ?reversed)
} ORDER BY ?stance
"""


def politiquices_quads(store: Store) -> Iterator[Quad]:
    """Articles, relations, and the facts that Politiquices keeps in a store of their own."""
    names: dict[NamedNode, NamedNode] = {}
    taken: set[NamedNode] = set()
    for row in select(store, _ARTICLES):
        node = names[row["article"]] = _article_iri(row, taken)
        taken.add(node)
        publisher = row["original"] or row["url"]
        yield from describe(
            node,
            (DC.title, row["title"]),
            (DC.date, row["date"]),
            (DC.creator, row["outlet"]),
            (DC.publisher, Literal(publisher.value) if publisher else None),
        )
    for number, row in enumerate(select(store, _STANCES)):
        yield from _relation_quads(BlankNode(f"relation{number}"), row, names[row["article"]])
    yield from _wikidata_quads(store)


def _article_iri(row: QuerySolution, taken: set[NamedNode]) -> NamedNode:
    """Its URL. Articles that share one are told apart by a fragment, which keeps it working."""
    article: NamedNode = row["article"]
    url = row["url"]
    if not isinstance(url, NamedNode):
        return article
    if url not in taken:
        return url
    return NamedNode(f"{url.value.partition('#')[0]}#{quote(article.value.rpartition(':')[2])}")


def _relation_quads(node: BlankNode, row: QuerySolution, article: NamedNode) -> Iterator[Quad]:
    verb = "supports" if row["polarity"] == DT.Support else "opposes"
    is_reversed = row["reversed"] == Literal(True)
    first, second = ("target", "source") if is_reversed else ("source", "target")
    return describe(
        node,
        (POLITIQUICES.type, Literal(f"ent2_{verb}_ent1" if is_reversed else f"ent1_{verb}_ent2")),
        (POLITIQUICES.score, Literal(row["confidence"].value, datatype=XSD.float)),
        (POLITIQUICES.url, article),
        (POLITIQUICES.ent1, row[first]),
        (POLITIQUICES.ent2, row[second]),
        (POLITIQUICES.ent1_str, row["text1"] or row[f"{first}_text"]),
        (POLITIQUICES.ent2_str, row["text2"] or row[f"{second}_text"]),
    )


def _wikidata_quads(store: Store) -> Iterator[Quad]:
    """The items, their statements and their times, less what Detente adds to them."""
    ours = f"<{PREFIXES['dt']}"
    for kind in (WIKIBASE.Item, WIKIBASE.Statement, WIKIBASE.TimeValue):
        for typed in store.quads_for_pattern(None, RDF.type, kind):
            for quad in store.quads_for_pattern(typed.subject, None, None):
                if not any(str(term).startswith(ours) for term in (quad.predicate, quad.object)):
                    yield quad
