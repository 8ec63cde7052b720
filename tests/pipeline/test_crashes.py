"""Real kills and failing writes: the store opens, holds whole articles, and can be finished."""

import multiprocessing
import random
import signal
import time

import pytest

from detente.graph.snapshots import is_published
from tests.graph.samples import rows, triples
from tests.pipeline import doomed
from tests.republic import write_news

PARTS = """SELECT ?article (COUNT(*) AS ?triples) {
  { ?article a schema:NewsArticle ; ?p ?o } UNION { ?passage schema:isPartOf ?article ; ?p ?o }
  UNION { ?part dt:passage/schema:isPartOf ?article ; ?p ?o }
} GROUP BY ?article"""


@pytest.fixture(scope="module")
def start(tmp_path_factory, kb_file):
    news = write_news(tmp_path_factory.mktemp("news") / "news.jsonl", doomed.news())
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([doomed.__name__])

    def run(store, *limit):
        process = forks.Process(target=doomed.build, args=(news, kb_file, store, *limit))
        process.start()
        return process

    return run


def ended(process):
    process.join()
    return process.exitcode


@pytest.fixture(scope="module")
def unbroken(start, tmp_path_factory):
    """Its store, and how long it took."""
    store = tmp_path_factory.mktemp("unbroken")
    process = start(store)
    began = time.perf_counter()
    assert ended(process) == 0
    return store, time.perf_counter() - began


def whole_articles(store, reference):
    stored = rows(store, PARTS) if is_published(store) else []
    assert set(stored) <= set(rows(reference, PARTS))
    return len(stored)


def test_a_build_that_is_killed_again_and_again_ends_with_the_same_graph(start, unbroken, tmp_path):
    reference, seconds = unbroken
    rng, counts = random.Random(0), set()
    for attempt in range(6):
        store, share = tmp_path / str(attempt), (attempt + rng.random()) / 6
        for _ in range(2):
            process = start(store)
            time.sleep(share * seconds)
            process.kill()
            assert ended(process) in (0, -signal.SIGKILL)
            counts.add(whole_articles(store, reference))
            share = rng.random() / 2
        assert ended(start(store)) == 0
        assert triples(store) == triples(reference)
    assert len(counts) > 1, "every kill fell at the same stage"


@pytest.mark.parametrize("largest_file", [1, 5_000, 30_000, 300_000])
def test_a_write_that_fails_is_told_in_a_sentence(start, unbroken, store, largest_file):
    reference, _ = unbroken
    status = ended(start(store, largest_file))
    assert status == 3 or (status == 0 and largest_file > 100_000)
    whole_articles(store, reference)
    assert ended(start(store)) == 0
    assert triples(store) == triples(reference)
