"""Telling a dump's format from its name."""

from pathlib import Path

from pyoxigraph import RdfFormat

RDF_FORMATS = {".ttl": RdfFormat.TURTLE, ".nt": RdfFormat.N_TRIPLES, ".jsonld": RdfFormat.JSON_LD}
COMPRESSIONS = (".gz", ".bz2", ".xz")


def format_suffix(path: Path) -> str:
    """The extension under any compression: ".ttl" for `graph.TTL.gz`."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix
