"""The imported stances that a build has found too, which would otherwise count twice."""

from pyoxigraph import Quad, Store

from detente.graph.terms import select
from detente.graph.vocabulary import DT

_REPEATS = """
SELECT DISTINCT ?imported ?article {
  ?imported politiquices:type [] .
  LATERAL { ?imported dt:evidence ?sentence }
  LATERAL { ?found dt:evidence ?sentence FILTER EXISTS { ?found dt:passage [] } }
  LATERAL {
    ?imported dt:source ?source ; dt:polarity ?polarity ; dt:target ?target ; dt:article ?article .
    FILTER EXISTS { ?found dt:source ?source ; dt:polarity ?polarity ; dt:target ?target }
  }
}
"""


def repeated_quads(store: Store) -> set[Quad]:
    """Those stances, and the articles that have no others. The build's own say more, and stay."""
    repeats = {row["imported"]: row["article"] for row in select(store, _REPEATS)}
    emptied = (
        article
        for article in set(repeats.values())
        if all(
            quad.subject in repeats for quad in store.quads_for_pattern(None, DT.article, article)
        )
    )
    return {q for node in (*repeats, *emptied) for q in store.quads_for_pattern(node, None, None)}
