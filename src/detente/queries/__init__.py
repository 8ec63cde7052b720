"""Questions to a store: your own SPARQL, or the named queries of the library."""

from detente.queries.api import ask, construct, select

__all__ = ["ask", "construct", "select"]
