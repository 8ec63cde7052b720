"""How long the store takes to write facts, to import the Politiquices graph and to export."""

import argparse
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from detente.graph.exporting import export_graph
from detente.graph.importing import import_file
from detente.graph.snapshots import Snapshot
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.settings import Settings


@contextmanager
def timed(step):
    start = time.process_time()
    yield
    print(f"| {step} | {time.process_time() - start:.2f} |")


def measure(data, folder):
    kb = KnowledgeBase.from_files([data / "kb" / "portugal.jsonl.gz"])
    store = folder / "store"
    print("| step | CPU seconds |\n|---|---|")
    for step in (f"write the facts of {len(kb):,} entities", "the same again"):
        with timed(step), GraphWriter(store, create=True) as writer:
            writer.set_knowledge_base(kb)
            writer.publish()
    with timed("import the Politiquices graph"):
        import_file(store, data / "formats" / "politiquices_graph.ttl.bz2", settings=Settings())
    for extension in ("ttl", "nt", "jsonld", "csv", "parquet", "gexf"):
        with timed(f"export .{extension}"):
            export_graph(store, folder / f"graph.{extension}")
    with timed("import that .ttl into a new store"):
        import_file(folder / "copy", folder / "graph.ttl", settings=Settings())
    with Snapshot(store) as original, Snapshot(folder / "copy") as copy:
        print(f"\n{len(original.store):,} triples, and {len(copy.store):,} in the copy")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    with tempfile.TemporaryDirectory() as scratch:
        measure(parser.parse_args().data, Path(scratch))
