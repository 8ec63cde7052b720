"""Turn news into a knowledge graph of who supports or opposes whom."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from detente.errors import DetenteError as DetenteError
    from detente.graph.exporting import export_graph as export_graph
    from detente.graph.exporting import to_rdflib as to_rdflib
    from detente.pipeline.analysis import analyze as analyze
    from detente.pipeline.beliefs.best import write_best as write_best
    from detente.pipeline.beliefs.finding import add_beliefs as add_beliefs
    from detente.pipeline.beliefs.finding import find_beliefs as find_beliefs
    from detente.pipeline.building import build as build
    from detente.pipeline.building import extract as extract
    from detente.pipeline.building import relink as relink
    from detente.pipeline.facts.searching import find_facts as find_facts
    from detente.pipeline.options import Options as Options
    from detente.pipeline.removing import remove as remove
    from detente.pipeline.review.asking import write_review as write_review
    from detente.pipeline.review.reading import read_review as read_review
    from detente.queries import ask as ask
    from detente.queries import construct as construct
    from detente.queries import select as select
    from detente.settings import Settings as Settings

_MODULES = {
    "errors": ["DetenteError"],
    "graph.exporting": ["export_graph", "to_rdflib"],
    "pipeline.analysis": ["analyze"],
    "pipeline.beliefs.best": ["write_best"],
    "pipeline.beliefs.finding": ["add_beliefs", "find_beliefs"],
    "pipeline.building": ["build", "extract", "relink"],
    "pipeline.facts.searching": ["find_facts"],
    "pipeline.options": ["Options"],
    "pipeline.removing": ["remove"],
    "pipeline.review.asking": ["write_review"],
    "pipeline.review.reading": ["read_review"],
    "queries": ["ask", "construct", "select"],
    "settings": ["Settings"],
}


def __getattr__(name: str) -> object:
    """Import the API at first use, so that the command line starts fast."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"detente.{module}"), name)
    raise AttributeError(f"module 'detente' has no attribute {name!r}")
