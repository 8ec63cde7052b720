"""The named queries over HTTP, beside Oxigraph's own server and beside rdflib."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import rdflib

import detente
from benchmarks.serving import servers

ROUNDS = 21
CLIENTS, SECONDS = 4, 8
RDFLIB_SECONDS = 4


def uncached(clients, sparql, rounds=ROUNDS):
    """Each client's times, taken in turn. A comment makes every request a new query."""
    times = [[] for _ in clients]
    for number in range(rounds):
        rows = set()
        for own, client in list(zip(times, clients, strict=True))[:: (-1) ** number]:
            elapsed, status, body = client.ask(f"{sparql}\n# {number}")
            if status != 200:
                raise RuntimeError(body)
            own.append(elapsed)
            rows.add(len(json.loads(body)["results"]["bindings"]))
        [count] = rows  # All servers must agree.
    return times, count


def throughput(port, queries):
    def repeat(start):
        client, done, end = servers.Client(port), 0, time.monotonic() + SECONDS
        while time.monotonic() < end:
            done += client.ask(queries[(start + done) % len(queries)])[1] == 200
        return done

    with ThreadPoolExecutor(CLIENTS) as threads:
        return sum(threads.map(repeat, range(0, 7 * CLIENTS, 7))) / SECONDS


def beside_oxigraph(store):
    queries = servers.named_sparql(store)
    with servers.detente(store) as ours, servers.oxigraph(store) as theirs:
        gaps = []
        print(f"{'query':<20}{'Detente ms':>12}{'Oxigraph ms':>12}{'behind':>8}")
        for name, sparql in queries.items():
            (own, other), _ = uncached([servers.Client(ours), servers.Client(theirs)], sparql)
            gaps.append(median(a - b for a, b in zip(own, other, strict=True)))
            print(f"{name:<20}{median(own):>12.1f}{median(other):>12.1f}{gaps[-1]:>8.1f}")
        print(f"behind by a median of {median(gaps):.1f} ms, and at worst {max(gaps):.1f} ms")
        own, other = (throughput(port, list(queries.values())) for port in (ours, theirs))
        print(f"repeating mix: {own:,.0f} against {other:,.0f} a second, {own / other:.1f} times")


def beside_rdflib(store):
    """rdflib runs in this process, with no HTTP, and is stopped after a few seconds.

    It has no LATERAL, so it gets plain joins, which give some queries other rows.
    """
    graph: rdflib.Graph = detente.to_rdflib(store)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    with servers.detente(store) as port:
        print(f"{'query':<20}{'Detente ms':>12}{'rdflib ms':>12}{'times':>8}  rdflib's rows")
        for name, sparql in servers.named_sparql(store).items():
            [own], count = uncached([servers.Client(port)], sparql, rounds=3)
            start = time.perf_counter()
            try:
                signal.alarm(RDFLIB_SECONDS)
                same = len(graph.query(sparql.replace("LATERAL", ""))) == count
                outcome = "as many" if same else "others"
            except KeyboardInterrupt:
                outcome = "stopped"
            except Exception as error:  # A query that rdflib cannot run is still reported.
                outcome = type(error).__name__
            signal.alarm(0)
            other = 1000 * (time.perf_counter() - start)
            ours = median(own)
            print(f"{name:<20}{ours:>12.1f}{other:>12.0f}{other / ours:>8.0f}  {outcome}")
