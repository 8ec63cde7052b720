"""Running a command, and preparing news for it."""

import itertools
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil
from xopen import xopen

START_UP_ROWS = 20
_SECONDS_BETWEEN_LOOKS = 0.5


class Ran(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of all its processes' resident sizes, summed."""
    said: str

    def count(self, what):
        return int(re.search(rf"{what}: ([\d,]+)", self.said)[1].replace(",", ""))


def python(*arguments):
    command, peak, ended = [sys.executable, *map(str, arguments)], 0, threading.Event()

    def watch():
        nonlocal peak
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            with suppress(psutil.Error):
                family = process, *process.children(recursive=True)
                peak = max(peak, sum(each.memory_info().rss for each in family))

    start = time.perf_counter()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    threading.Thread(target=watch, daemon=True).start()
    _, said = process.communicate()
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode:
        sys.exit(said)
    return Ran(seconds, peak / 1e9, said)


def detente(*arguments):
    return python("-m", "detente", *arguments)


def build_afresh(store, *arguments):
    shutil.rmtree(store, ignore_errors=True)
    return detente("build", *arguments, "--store", store, "--no-analysis")


def median_of(runs, run):
    return sorted(run() for _ in range(runs))[runs // 2]


def kb_options(data, *names):
    return [part for name in names for part in ("--kb", data / "kb" / f"{name}.jsonl.gz")]


def copy_rows(source, target, *, limit=None, step=1, keys=None):
    """Returns how many were written."""
    with xopen(source) as lines, target.open("w") as out:
        count = 0
        for row in map(json.loads, itertools.islice(lines, 0, limit, step)):
            print(json.dumps({key: row.get(key) for key in keys or row}), file=out)
            count += 1
    return count
