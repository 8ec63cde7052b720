"""The time and memory of all the models, each figure from a process of its own.

Memory is the peak of resident sizes summed over the process and its workers, so pages that they
share count more than once.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.analysis.rows import Row
from detente.graph.passages import read_passages
from detente.graph.snapshots import Snapshot
from detente.graph.writer import GraphWriter
from detente.pipeline.knowledge import add_knowledge, stored_knowledge
from detente.records import Extraction, Run

PASSAGES = 30_000
SAMPLING_SECONDS = 0.2


class Cost(NamedTuple):
    seconds: float
    memory: int

    def __str__(self):
        return f"{self.seconds:.0f} s, {self.memory / 1e9:.2f} GB"

    def against(self, smaller):
        time, memory = (own / other for own, other in zip(self, smaller, strict=True))
        return f"{time:.1f} times the time and {memory:.1f} times the memory of a tenth"


def measure(store, passages=PASSAGES):
    what = "`detente analyze` from start to exit"
    with samples(store, passages // 10, passages) as (small, large):
        tenth = analyze(small)
        yield Row(f"{what}, {passages // 10:,} passages", str(tenth))
        whole = analyze(large)
        yield Row(f"{what}, {passages:,} passages", str(whole), whole.against(tenth))
        yield Row("the same again, with parses kept and results to replace", str(analyze(large)))


def measure_growth(store, passages=PASSAGES):
    """Beyond the size of the news, and with no start-up to flatter the ratio."""
    with samples(store, passages) as (sample,):
        analyze(sample)
        once = fit_alone(sample, copies=1)
        yield Row(f"the models alone, with parses kept, {passages:,} passages", str(once))
        tenfold = fit_alone(sample, copies=10)
        what = "the same on ten copies of them, each with actors of its own"
        yield Row(what, str(tenfold), tenfold.against(once))


def analyze(store):
    return watch("detente", "analyze", "--store", store)[0]


def fit_alone(store, *, copies):
    cost, printed = watch("benchmarks.analysis.models_alone", store, copies)
    return cost._replace(seconds=float(printed))


@contextmanager
def samples(store, *sizes):
    """A scratch store of each size, with no results and no parses."""
    with Snapshot(store) as snapshot:
        # Identifiers are hashes, so the first articles in their order are a random sample.
        stored = sorted(read_passages(snapshot.store), key=lambda each: (each.article.id, each.id))
    if len(stored) < max(sizes):
        sys.exit(f"{store} holds {len(stored):,} passages, and the timing needs {max(sizes):,}.")
    kb = stored_knowledge(store)
    with tempfile.TemporaryDirectory() as scratch:
        yield [write_store(Path(scratch, str(size)), stored[:size], kb) for size in sizes]


def write_store(folder, stored, kb):
    extractions = []
    for article, group in groupby(stored, key=lambda each: each.article):
        passages = tuple(each.passage for each in group)
        mentions = tuple(mention for passage in passages for mention in passage.mentions)
        extractions.append(Extraction(article=article, mentions=mentions, passages=passages))
    add_knowledge(folder, kb)
    with GraphWriter(folder) as graph:
        graph.replace(extractions, Run(id="sample", model="", knowledge_base="", settings="{}"))
        graph.publish()
    return folder


def watch(module, *arguments):
    """Run a module to its end: its cost, and what it printed."""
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
        return Cost(time.perf_counter() - start, peak), process.stdout.read()
