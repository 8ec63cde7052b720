"""The time and memory of all the models, each figure from a process of its own.

Memory is the peak of resident sizes summed over the process and its workers, so pages that they
share count more than once.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import psutil

from benchmarks.analysis.rows import Row
from detente.graph.passages import read_passages
from detente.graph.snapshots import Snapshot
from detente.graph.writer import GraphWriter
from detente.pipeline.knowledge import keep_knowledge, stored_knowledge
from detente.records import Extraction, Run

PASSAGES = 30_000
SAMPLING_SECONDS = 0.1


def measure(store, passages=PASSAGES):
    with Snapshot(store) as snapshot:
        # Identifiers are hashes, so the first articles in their order are a random sample.
        stored = sorted(read_passages(snapshot.store), key=lambda each: (each.article.id, each.id))
    if len(stored) < passages:
        sys.exit(f"{store} holds {len(stored):,} passages, and the timing needs {passages:,}.")
    kb = stored_knowledge(store)
    with tempfile.TemporaryDirectory() as scratch:
        whole = {}
        for size in (passages // 10, passages):
            sample = Path(scratch, str(size))
            write_store(sample, stored[:size], kb)
            whole[size] = watch("detente", "analyze", "--store", sample)[:2]
        yield from rows("`detente analyze`, from start to exit, parsing included", whole)
        alone = {}
        for copies in (1, 10):
            _, memory, seconds = watch("benchmarks.analysis.models_alone", sample, copies)
            alone[passages * copies] = float(seconds), memory
        yield from rows(
            "the models alone, parses cached (the larger input is ten copies of the smaller, "
            "each with actors of its own)",
            alone,
        )


def rows(what, costs):
    least = min(costs)
    for size, (seconds, memory) in costs.items():
        growth = f"{seconds / costs[least][0]:.1f} times the time, "
        growth += f"{memory / costs[least][1]:.1f} times the memory"
        figure = f"{seconds:.0f} s, {memory / 1e9:.2f} GB"
        yield Row(f"{size:,} passages: {what}", figure, growth if size > least else "")


def write_store(folder, stored, kb):
    extractions = []
    for article, group in groupby(stored, key=lambda each: each.article):
        passages = tuple(each.passage for each in group)
        mentions = tuple(mention for passage in passages for mention in passage.mentions)
        extractions.append(Extraction(article=article, mentions=mentions, passages=passages))
    with GraphWriter(folder, create=True) as graph:
        keep_knowledge(graph, kb)
        graph.replace(extractions, Run(id="sample", model="", knowledge_base="", settings="{}"))
        graph.publish()


def watch(module, *arguments):
    """Run a module to its end: its seconds, its peak bytes and what it printed."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(SAMPLING_SECONDS)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return time.perf_counter() - start, peak, process.stdout.read()
