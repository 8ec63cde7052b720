"""Writing a file all at once, and telling a dump's format from its name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyoxigraph import RdfFormat

RDF_FORMATS = {".ttl": RdfFormat.TURTLE, ".nt": RdfFormat.N_TRIPLES, ".jsonld": RdfFormat.JSON_LD}
COMPRESSIONS = (".gz", ".bz2", ".xz")


def format_suffix(path: Path) -> str:
    """The extension under any compression: ".ttl" for `graph.TTL.gz`."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft with the same extensions, which becomes `path` only if all goes well."""
    draft = path.with_name(f".draft-{os.getpid()}-{path.name.lower()}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
