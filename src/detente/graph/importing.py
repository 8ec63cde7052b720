"""Adding a dump, ours or from Politiquices, to a store."""

import datetime
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import orjson
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store, parse
from xopen import xopen

from detente.errors import InputError
from detente.graph.changes import shared_nodes
from detente.graph.formats import RDF_FORMATS, format_suffix
from detente.graph.incoming import Incoming, from_own_dump
from detente.graph.politiquices.converting import convert
from detente.graph.politiquices.reading import graph_rows, json_rows
from detente.graph.terms import describe
from detente.graph.vocabulary import DT, PROV, RDF, own_iri
from detente.graph.writer import GraphWriter
from detente.kb.reading import reporting_read_errors
from detente.settings import Settings
from detente.text import digest

JSON_LINES = (".jsonl", ".ndjson")

# Oxigraph crashes on triple terms nested thousands deep. Fewer are refused once they are parsed.
_TRIPLE_TERM, _MAX_TRIPLE_TERMS = "<<(", 100


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportReport:
    stances: int
    """In the file."""
    added: int
    """Those of them that were new to the store."""
    left_out: Mapping[str, int]
    """How many of each sort of thing that a store does not hold."""
    warnings: Sequence[str]


def import_file(
    directory: Path, path: Path, *, settings: Settings, today: datetime.date | None = None
) -> ImportReport:
    """Read the whole file, then add in one transaction whatever the store lacks of it."""
    incoming = _read(path, settings, today or datetime.date.today())
    with GraphWriter(directory, create=True) as writer:
        new = [
            quad
            for node, part in incoming.parts.items()
            if not writer.describes(node)
            for quad in part
        ]
        needed, had_passages = shared_nodes(new), writer.count_passages() > 0
        writer.add([*new, *(quad for quad in incoming.shared if quad.subject in needed)])
        if incoming.analysis - writer.analysis():
            _add_results(writer, incoming, had_passages=had_passages)
        writer.publish()
        offered = _stances(new)
        added = sum(map(writer.describes, offered))
    if repeats := len(offered) - added:
        incoming.left_out["stances that the store already has from the same headline"] = repeats
    return ImportReport(
        stances=sum(len(_stances(part)) for part in incoming.parts.values()),
        added=added,
        left_out=incoming.left_out,
        warnings=[f"{path}, {warning}." for warning in incoming.warnings],
    )


def _add_results(writer: GraphWriter, incoming: Incoming, *, had_passages: bool) -> None:
    """Only if the store's passages are now just those that they were fitted on."""
    fitted_on = [quad.object for quad in incoming.analysis if quad.predicate == DT.count]
    if not had_passages and fitted_on == [Literal(writer.count_passages())]:
        writer.replace_results(incoming.analysis, incoming.results)
    else:
        what = "triples of results, which `detente analyze` fits afresh for the whole store"
        incoming.left_out[what] = len(incoming.analysis) + len(incoming.results)


def _stances(quads: list[Quad]) -> list[NamedNode]:
    return [cast(NamedNode, quad.subject) for quad in quads if quad.predicate == DT.polarity]


def _read(path: Path, settings: Settings, today: datetime.date) -> Incoming:
    suffix = format_suffix(path)
    if suffix not in (known := (*RDF_FORMATS, *JSON_LINES)):
        raise InputError(
            f"Cannot tell a format from the name {path}; it must end in one of {', '.join(known)}."
        )
    _check_size(path, settings.max_import_mb)
    if suffix in JSON_LINES:
        graph, rows = Store(), list(json_rows(path, limit=settings.max_row_bytes))
    else:
        graph = _parse(path, RDF_FORMATS[suffix])
        rows = list(graph_rows(graph))
    if rows:
        incoming = convert(rows, graph, origin=_origin(path), today=today)
    else:
        incoming = from_own_dump(graph, path)
    if not incoming.parts:
        example = f" ({incoming.warnings[0]})" if incoming.warnings else ""
        raise InputError(
            f"{path} holds no stance between two Wikidata items{example}; "
            "give a dump from Detente or Politiquices, or use `detente build` for news."
        )
    return incoming


def _parse(path: Path, syntax: RdfFormat) -> Store:
    with reporting_read_errors(path), xopen(path, "rb", threads=0) as file:
        source = file.read().decode("utf-8-sig")
    if source.count(_TRIPLE_TERM) > _MAX_TRIPLE_TERMS:
        raise InputError(f"{path} has triple terms; give each node an IRI.")
    graph = Store()
    try:
        if syntax == RdfFormat.JSON_LD:
            orjson.loads(source)  # It refuses nesting so deep that Oxigraph would crash.
        # Oxigraph refuses a remote JSON-LD context; it never fetches one.
        graph.bulk_extend(parse(source, syntax, without_named_graphs=True))
    except (SyntaxError, MemoryError, orjson.JSONDecodeError) as error:
        cause = " ".join(str(error.args[0]).split()).rstrip(".")
        raise InputError(f"{path} cannot be read as {syntax.name}: {cause}.") from error
    return graph


def _check_size(path: Path, megabytes: int) -> None:
    """Of the file once decompressed, since all of that is held in memory."""
    with reporting_read_errors(path), xopen(path, "rb", threads=0) as file:
        file.seek(megabytes * 2**20)
        is_longer = bool(file.read(1))
    if is_longer:
        raise InputError(
            f"{path} holds over {megabytes:,} MB, too much to import at once; "
            "raise DETENTE_MAX_IMPORT_MB if you have the memory."
        )


def _origin(path: Path) -> list[Quad]:
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return list(
        describe(
            own_iri("import", digest(path.name, checksum)),
            (RDF.type, PROV.Activity),
            (RDF.type, DT.Import),
            (DT.fileName, Literal(path.name)),
            (DT.fileDigest, Literal(checksum)),
        )
    )
