"""Where each actor stands in the latent space."""

from collections.abc import Iterator

from pyoxigraph import Quad

from detente.analysis.positions.results import Positions
from detente.graph.terms import day, decimal, describe
from detente.graph.vocabulary import DT, RDF, WD
from detente.pipeline.results.nodes import node


def position_quads(found: Positions) -> Iterator[Quad]:
    for actor, path in found.places.items():
        for month, (x, y) in path.items():
            yield from describe(
                node("position", actor, month),
                (RDF.type, DT.Position),
                (DT.of, WD[actor]),
                (DT.start, day(month)),
                (DT.x, decimal(x)),
                (DT.y, decimal(y)),
            )
    for actor, (giving, receiving) in found.intercepts.items():
        yield from describe(
            node("intercepts", actor),
            (RDF.type, DT.Intercepts),
            (DT.of, WD[actor]),
            (DT.giving, decimal(giving)),
            (DT.receiving, decimal(receiving)),
        )
