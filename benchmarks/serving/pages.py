"""Every page on a graph of 100,000 stances, each address asked for once.

The store is copied, and grown with copies of its own stances and their articles. So the most
named actors keep their share, and the corpus models' results stay as they were.
"""

import random
import shutil
import time
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from pyoxigraph import NamedNode, Quad, Store

from benchmarks.serving import servers
from detente.graph.layout import LIVE_GRAPH
from detente.graph.querying import QueryRunner
from detente.graph.snapshots import publish_snapshot
from detente.graph.vocabulary import DT, RDF
from detente.queries.library import named_queries
from detente.queries.overview import GROUPS, Overview
from detente.server.explorer.links import link
from detente.settings import Settings

STANCES, ADDRESSES = 100_000, 40


def grow(original, directory):
    shutil.copytree(original, directory, ignore=shutil.ignore_patterns("snapshots"))
    store = Store(directory / LIVE_GRAPH)
    stances = [quad.subject for quad in store.quads_for_pattern(None, RDF.type, DT.Stance)]

    def copy(number):
        stance = stances[number % len(stances)]
        article = next(store.quads_for_pattern(stance, DT.article, None)).object
        new = {node: NamedNode(f"{node.value[:-6]}{number:06}") for node in (stance, article)}
        for old in new:
            for quad in store.quads_for_pattern(old, None, None):
                if quad.predicate != DT.passage:
                    yield Quad(new[old], quad.predicate, new.get(quad.object, quad.object))

    store.bulk_extend(list(chain.from_iterable(map(copy, range(len(stances), STANCES)))))
    store.optimize()
    publish_snapshot(store, directory)


def addresses(overview):
    """Actors and pairs are those of random stances, so the heaviest pages are the likeliest."""
    rng = random.Random(0)
    rows = overview.stances[overview.stances["date"] != ""].sample(2_000, random_state=0)
    rows = rows.to_dict("records")
    roles = overview.roles[overview.roles["is_in_news"]].sample(2_000, random_state=0, replace=True)
    groups = {kind: roles.loc[roles["kind"] == kind, "group"].tolist() or [""] for kind in GROUPS}
    parties, months = groups["party"], overview.positions["month"]
    by_year = int(months.max()[:4]) - int(months.min()[:4]) > 4

    def network(row):
        kind, period = rng.choice(GROUPS), rng.choice(["", row["year"]])
        group = rng.choice(["", rng.choice(groups[kind])])
        return link("network", {kind: group}, since=period, until=period, weight=rng.randint(1, 9))

    makers = {
        "home": lambda row: link("", again=row["date"]),
        "search": lambda row: link("search", q=overview.directory[row["source"]].name.split()[-1]),
        "suggestions": lambda row: link(
            "reconcile/suggest", prefix=overview.directory[row["source"]].name[:2]
        ),
        "actor": lambda row: link("actor", id=row["target"]),
        "party": lambda row: link("actor", id=rng.choice(parties) or row["source"]),
        "pair": lambda row: link("pair", a=row["source"], b=row["target"]),
        "pair of parties": lambda row: link("pair", a=rng.choice(parties), b=rng.choice(parties)),
        "network": network,
        "positions": lambda _: link("positions", period=rng.choice(months)[: 4 if by_year else 7]),
        "lists": lambda row: link("lists", again=row["date"]),
        "group": lambda _: link("group", id=rng.choice(roles["group"].tolist())),
        "news": lambda row: link("news", source=row["source"], both_ways=1, page=rng.randint(1, 3)),
        "passages": lambda row: link(
            "passages", source=row["source"], target=rng.choice(["", row["target"]])
        ),
        "query": lambda _: link("query", example=rng.choice(named_queries()).name),
    }
    return {name: list(dict.fromkeys(map(make, rows)))[:ADDRESSES] for name, make in makers.items()}


def measure(original):
    with TemporaryDirectory() as folder:
        grow(original, store := Path(folder, "store"))
        time_pages(store)


def time_pages(store):
    with QueryRunner(store, settings=Settings()) as runner:
        start, overview = time.perf_counter(), Overview(runner)
        print(f"{len(overview.stances):,} stances, read in {time.perf_counter() - start:.1f} s")
    with servers.detente(store) as port:
        client = servers.Client(port)
        print("page               addresses median ms  95% ms  worst ms  refused")
        for name, paths in addresses(overview).items():
            times, statuses, _ = zip(
                *(client.timed("GET", f"/{path}") for path in paths), strict=True
            )
            slow = quantiles(times, n=20, method="inclusive")[-1]
            refused = sum(status != 200 for status in statuses)
            print(
                f"{name:<18}{len(times):>10}{median(times):>10.0f}{slow:>8.0f}{max(times):>10.0f}{refused:>9}"
            )
