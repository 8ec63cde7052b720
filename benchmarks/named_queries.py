"""Times every named query on the Portuguese build, and lists them worst first.

A time covers all of an answer, with workers already started: finding the names, the query, the
count of what it leaves out, and the labels. The options are the heaviest that the news offers.
"""

import argparse
import statistics
import time
from pathlib import Path

import psutil

from detente.graph.querying import QueryRunner
from detente.queries.answers import answer
from detente.queries.library import named_queries
from detente.settings import DEFAULT_STORE, Settings

MOST_NAMED = "José Sócrates"
PSD, PS = "PSD", "PS"
PAIR = {"source": MOST_NAMED, "target": "Cavaco Silva"}
OPTIONS = {query.name: PAIR for query in named_queries() if ("source",) in query.needs} | {
    "positions": {"actor": MOST_NAMED},
    "triangles": {"target": MOST_NAMED},
    "before-and-after": {"actor": MOST_NAMED},
    **{name: {"target": MOST_NAMED} for name in ("beliefs", "feelings", "voices")},
    "ministers": {"government": "XVII", "source_party": PSD},
    "news": {"actor": MOST_NAMED},
    "opponents": {"target": MOST_NAMED},
    "party-members": {"source_party": PSD, "target": MOST_NAMED},
    "party-vs-party": {"source_party": PSD, "target_party": PS},
    "supporters": {"target": MOST_NAMED},
    "timeline": {"actor": MOST_NAMED, "by": "month"},
}


def cpu_seconds() -> float:
    """Of this process and its workers. Other work on the machine changes it less than the clock."""
    workers = (sum(worker.cpu_times()[:2]) for worker in psutil.Process().children())
    return time.process_time() + sum(workers)


def measure(runner: QueryRunner, name: str, repeats: int) -> tuple[float, float, float, int, str]:
    rows = len(answer(runner, name, OPTIONS.get(name, {})).table.rows)
    times, cpu = [], cpu_seconds()
    for _ in range(repeats):
        start = time.perf_counter()
        answer(runner, name, OPTIONS.get(name, {}))
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), max(times), 1000 * (cpu_seconds() - cpu) / repeats, rows, name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", type=Path, default=DEFAULT_STORE, metavar="DIR")
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    with QueryRunner(arguments.store, settings=Settings.from_environment()) as runner:
        results = [measure(runner, query.name, arguments.repeats) for query in named_queries()]
    print(f"{'query':<18}{'median ms':>10}{'worst ms':>10}{'CPU ms':>8}{'rows':>7}")
    for median, worst, cpu, rows, name in sorted(results, reverse=True):
        print(f"{name:<18}{median:>10.0f}{worst:>10.0f}{cpu:>8.0f}{rows:>7}")


if __name__ == "__main__":
    main()
