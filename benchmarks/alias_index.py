"""Both back ends of the alias index on generated names: `python -m benchmarks.alias_index`."""

import argparse
import itertools
import random
import statistics
import time
import uuid
from contextlib import nullcontext

import psutil

from detente.kb.elastic.index import ElasticIndex
from detente.kb.elastic.server import SearchServer
from detente.kb.embedded import EmbeddedIndex
from detente.kb.index import Alias
from detente.settings import Settings
from tests.kb.search_server import running_search_server

SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiouãé"]
BATCH = 200


def generate_aliases(size, rng):
    """Two aliases a person, of words whose frequencies fall off as those of real names do."""

    def draw(vocabulary, count):
        words = ["".join(rng.choices(SYLLABLES, k=3)).title() for _ in range(vocabulary)]
        weights = [1 / (rank + 20) for rank in range(vocabulary)]
        return rng.choices(words, weights, k=count)

    people = size // 2
    names = zip(draw(5_000, people), draw(100_000, people), draw(100_000, people), strict=True)
    return [
        Alias(f"Q{number}", name)
        for number, (first, middle, last) in enumerate(names, start=1)
        for name in (f"{first} {last}", f"{first} {middle} {last}")
    ]


def measure(title, build, workloads):
    """Print a row, and return the answers."""
    memory, start = psutil.Process().memory_info().rss, time.perf_counter()
    index = build()
    cells = [time.perf_counter() - start, (psutil.Process().memory_info().rss - memory) / 1e6]
    answers = []
    for names in workloads:
        index.lookup(names[:BATCH][::-1])  # Warms the server's compiler.
        start = time.perf_counter()
        batches = [index.lookup(names[at : at + BATCH]) for at in range(0, len(names), BATCH)]
        cells.append(len(names) / (time.perf_counter() - start))
        answers.append(list(itertools.chain.from_iterable(batches)))
    print(f"| {title} | {cells[0]:.1f} |", " | ".join(f"{cell:,.0f}" for cell in cells[1:]), "|")
    return answers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000, help="aliases to index")
    parser.add_argument("--lookups", type=int, default=2_000, help="names in each workload")
    parser.add_argument("--index", help="a server's address; by default OpenSearch is started")
    options = parser.parse_args()

    rng = random.Random(0)
    aliases = generate_aliases(options.size, rng)
    full_names = [alias.name for alias in rng.choices(aliases, k=options.lookups)]
    workloads = [full_names, [name.split()[-1] for name in full_names]]

    print("| back end | build, s | this process grows, MB | full names/s | surnames/s |")
    print("|---|---|---|---|---|")
    embedded = measure("embedded", lambda: EmbeddedIndex(aliases), workloads)
    starting = (
        nullcontext(options.index) if options.index else running_search_server(jvm=["-Xmx1g"])
    )
    with starting as address:
        server = SearchServer(address, settings=Settings.from_environment())
        content = f"benchmark{uuid.uuid4().hex}"
        remote = measure(
            "search server",
            lambda: ElasticIndex.ensure(server, aliases, content=content, store=None),
            workloads,
        )
        for index in server.request("GET", f"/detente-*{content}*"):
            server.request("DELETE", f"/{index}")
    if remote != embedded:
        raise SystemExit("The two back ends gave different answers.")
    hits = [statistics.mean(map(len, answers)) for answers in embedded]
    print(f"\n{len(aliases):,} aliases, the same answers from both; mean hits a name:", end=" ")
    print(f"{hits[0]:,.1f} for full names, {hits[1]:,.1f} for surnames.")


if __name__ == "__main__":
    main()
