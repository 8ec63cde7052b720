"""The process that answers queries: pickled queries in on stdin, results or errors out."""

import codecs
import csv
import ctypes
import io
import os
import pickle
import signal
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import pyoxigraph as ox

from detente.errors import DetenteError, StoreError
from detente.graph.guard import explain, without_service
from detente.graph.messages import FormatError, LimitError, Query, QueryError, Result
from detente.graph.snapshots import Snapshot, latest_snapshot
from detente.graph.vocabulary import PREFIXES

_BASE_IRI = "https://w3id.org/detente/"
_PR_SET_PDEATHSIG = 1
_IDLE_SECONDS = 2


class _CappedBuffer(io.BytesIO):
    """Stops the query that writes too much to it."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes

    def write(self, chunk: Any, /) -> int:
        if self.tell() + len(chunk) > self._megabytes * 2**20:
            raise LimitError(
                f"The result is larger than {self._megabytes} MB; "
                "add a LIMIT, or raise DETENTE_MAX_RESULT_MB."
            )
        return super().write(chunk)


def evaluate(
    store: ox.Store, query: Query, *, max_result_mb: int, endpoints: Collection[str] = ()
) -> Result:
    try:
        guarded = without_service(query.sparql, but=endpoints)
        found = store.query(guarded, base_iri=_BASE_IRI, prefixes=PREFIXES, **_dataset(query))
        output = _CappedBuffer(max_result_mb)
        if isinstance(found, ox.QueryTriples):
            if query.triples_as is None:
                raise FormatError(
                    "CONSTRUCT and DESCRIBE give triples; ask for them as Turtle (ttl)."
                )
            syntax = ox.RdfFormat.from_media_type(query.triples_as)
            ox.serialize(found, output, syntax, prefixes=PREFIXES)
            return Result(query.triples_as, output.getvalue())
        if query.rows_as is None:
            raise FormatError("SELECT and ASK give no triples; ask for JSON or CSV.")
        if query.rows_as == "text/csv" and isinstance(found, ox.QuerySolutions):
            _write_csv(found, output)
        else:
            found.serialize(output, ox.QueryResultsFormat.from_media_type(query.rows_as))
        return Result(query.rows_as, output.getvalue())
    except SyntaxError as error:
        raise QueryError(explain(query.sparql, error, endpoints)) from None
    except (OSError, RuntimeError, ValueError) as error:
        raise QueryError(f"The query could not be answered: {error}.") from None


def _write_csv(found: ox.QuerySolutions, output: io.BytesIO) -> None:
    """Oxigraph's own writer does not quote an IRI that holds a comma, as many URLs do."""
    table = csv.writer(codecs.getwriter("utf-8")(output))
    table.writerow(variable.value for variable in found.variables)
    plain = ox.NamedNode, ox.Literal
    table.writerows([t.value if isinstance(t, plain) else t for t in row] for row in found)


def _dataset(query: Query) -> dict[str, Any]:
    """Graphs named beside the query replace its whole dataset, as the protocol has it."""
    if not (query.default_graphs or query.named_graphs):
        return {}
    return {
        "default_graph": [ox.NamedNode(iri) for iri in query.default_graphs],
        "named_graphs": [ox.NamedNode(iri) for iri in query.named_graphs],
    }


def _listen(queries: SimpleQueue[Query]) -> None:
    """Read in a thread, so as to notice in the middle of a query that the parent has gone."""
    try:
        while True:
            queries.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _send(reply: Result | DetenteError | None) -> None:
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _unless_old(snapshot: Snapshot | None, directory: Path) -> Snapshot | None:
    if snapshot:
        with suppress(StoreError):
            if snapshot.path == latest_snapshot(directory):
                return snapshot
        snapshot.close()
    return None


def main() -> None:
    directory, max_result_mb, endpoints = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3].split()
    if sys.platform == "linux":  # Parsing holds the GIL, so `_listen` alone can be late.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    queries: SimpleQueue[Query] = SimpleQueue()
    threading.Thread(target=_listen, args=[queries], daemon=True).start()
    snapshot = None
    _send(None)  # Ready.
    while True:
        try:
            query = queries.get(timeout=_IDLE_SECONDS)
        except Empty:  # An idle worker must not keep an old snapshot on the disk.
            snapshot = _unless_old(snapshot, directory)
            continue
        try:
            snapshot = _unless_old(snapshot, directory)
            snapshot = snapshot or Snapshot(directory)
            _send(evaluate(snapshot.store, query, max_result_mb=max_result_mb, endpoints=endpoints))
        except DetenteError as error:
            _send(error)


if __name__ == "__main__":
    main()
