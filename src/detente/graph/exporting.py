"""The latest snapshot as a file, or as an rdflib graph."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pyoxigraph import DefaultGraph, RdfFormat, Store, serialize
from xopen import xopen

from detente.errors import InputError
from detente.files import File, replacing
from detente.graph.edges import write_csv, write_gexf, write_parquet
from detente.graph.formats import COMPRESSIONS, RDF_FORMATS, format_suffix
from detente.graph.politiquices.exporting import politiquices_quads
from detente.graph.snapshots import Snapshot
from detente.graph.vocabulary import PREFIXES

if TYPE_CHECKING:
    import rdflib

Vocabulary = Literal["detente", "politiquices"]

_EDGE_WRITERS = {".csv": write_csv, ".parquet": write_parquet, ".gexf": write_gexf}


def export_graph(store: File, out: File, *, vocabulary: Vocabulary = "detente") -> None:
    """Write the format that the extension names. On failure an existing file stays as it was."""
    out = Path(out)
    write = _choose_writer(out, vocabulary)
    with Snapshot(Path(store)) as snapshot:
        try:
            with replacing(out) as draft:
                draft.touch()  # So that every format reports a wrong folder in the same words.
                write(snapshot.store, draft)
        except OSError as error:
            raise InputError(
                f"Cannot write {out} ({error.strerror or error}); "
                "name a file in a folder that exists and has room."
            ) from error


def to_rdflib(store: File) -> "rdflib.Graph":
    """The whole graph in memory, with the usual prefixes bound."""
    import rdflib

    graph = rdflib.Graph(bind_namespaces="none")
    for prefix, iri in PREFIXES.items():
        graph.bind(prefix, iri)
    with Snapshot(Path(store)) as snapshot:
        triples = snapshot.store.dump(format=RdfFormat.N_TRIPLES, from_graph=DefaultGraph())
    return graph.parse(data=triples, format="nt")


def _choose_writer(out: Path, vocabulary: Vocabulary) -> Callable[[Store, Path], None]:
    suffix = format_suffix(out)
    if suffix in RDF_FORMATS:
        return partial(_write_rdf, syntax=RDF_FORMATS[suffix], vocabulary=vocabulary)
    if vocabulary != "detente":
        raise InputError(
            f"The {vocabulary} vocabulary is RDF, which {out} is not; "
            f"end the name in one of {', '.join(RDF_FORMATS)}."
        )
    if suffix not in _EDGE_WRITERS:
        raise InputError(
            f"Cannot tell a format from the name {out}; "
            f"end it in one of {', '.join(RDF_FORMATS | _EDGE_WRITERS)}."
        )
    if suffix == ".parquet" and out.suffix.lower() in COMPRESSIONS:
        raise InputError(f"Parquet is compressed already; leave {out.suffix} off the name {out}.")
    return _EDGE_WRITERS[suffix]


def _write_rdf(store: Store, path: Path, *, syntax: RdfFormat, vocabulary: Vocabulary) -> None:
    with xopen(path, "wb", threads=0) as file:
        if vocabulary == "politiquices":
            serialize(politiquices_quads(store), file, syntax, prefixes=PREFIXES)
        else:
            store.dump(file, syntax, from_graph=DefaultGraph(), prefixes=PREFIXES)
