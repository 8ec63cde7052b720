"""The imported stances that a store also has from elsewhere, and would otherwise count twice."""

from collections.abc import Set

from pyoxigraph import Literal, Quad, Store

from detente.graph.terms import select
from detente.graph.vocabulary import DT

_TWINS = """
SELECT ?imported ?article ?twin (EXISTS { ?twin dt:passage [] } AS ?is_built) {
  ?imported politiquices:type [] .
  LATERAL { ?imported dt:evidence ?sentence }
  LATERAL { ?twin dt:evidence ?sentence FILTER (?twin != ?imported) }
  LATERAL {
    ?imported dt:source ?source ; dt:polarity ?polarity ; dt:target ?target ; dt:article ?article .
    FILTER EXISTS { ?twin dt:source ?source ; dt:polarity ?polarity ; dt:target ?target }
  }
}
"""


def repeated_quads(store: Store, *, newcomers: Set[object] = frozenset()) -> set[Quad]:
    """Those stances, and the articles that have no others.

    A build's stance stays, since it says more. Of two imports, the one among `newcomers` gives way.
    """
    repeats = {
        imported: article
        for imported, article, twin, is_built in select(store, _TWINS)
        if is_built == Literal(True) or (imported in newcomers and twin not in newcomers)
    }
    emptied = (
        article
        for article in set(repeats.values())
        if all(q.subject in repeats for q in store.quads_for_pattern(None, DT.article, article))
    )
    return {q for node in (*repeats, *emptied) for q in store.quads_for_pattern(node, None, None)}
