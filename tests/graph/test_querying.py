import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from detente.errors import StoreError
from detente.graph.messages import BusyError, FormatError, LimitError, Query, QueryError
from detente.graph.querying import QueryRunner
from detente.settings import Settings
from tests.graph.samples import CARLA, extraction, write_store

COUNT = "SELECT (COUNT(*) AS ?n) { ?s a dt:Stance }"
CROSS_JOIN = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p . ?q ?r ?s }"
ENDLESS = f"SELECT (COUNT(*) AS ?n) {CROSS_JOIN}"
ENDLESS_TO_PARSE = "ASK { FILTER(" + "SUBSTR(" * 40 + "'a'" + ", 1)" * 40 + ") }"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return write_store(tmp_path_factory.mktemp("store"), [extraction()])


def count(runner):
    return int(json.loads(runner.run(Query(COUNT)).body)["results"]["bindings"][0]["n"]["value"])


def workers(parent):
    return [child for child in parent.children() if "detente.graph.worker" in child.cmdline()]


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("sparql", "limits", "message"),
    [
        (ENDLESS, {"query_timeout": 1.5}, "timed out after 1.5 seconds"),
        (ENDLESS_TO_PARSE, {"query_timeout": 1.5}, "timed out"),
        (f"SELECT * {CROSS_JOIN} ORDER BY ?a", {"query_memory_mb": 120}, "more than 120 MB"),
        (f"SELECT * {CROSS_JOIN}", {"max_result_mb": 1}, "larger than 1 MB"),
        (f"CONSTRUCT {{ [] ?b ?c }} {CROSS_JOIN}", {"max_result_mb": 1}, "larger than 1 MB"),
    ],
    ids=["evaluating", "parsing", "memory", "rows", "triples"],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_is_answered(store, sparql, limits, message):
    with QueryRunner(store, settings=Settings(**limits)) as runner:
        with pytest.raises(LimitError, match=message):
            runner.run(Query(sparql))
        assert count(runner) == 1
    assert not workers(psutil.Process())


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        ("ASK " + "{" * 40_000 + "}" * 40_000, "nested or chained too deeply"),
        ("ASK {}" + " " * 100_000, "longer than 100,000 bytes"),
        ("SELECT * {\n?s ?p }", "not valid SPARQL near line 2"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "variable that is unbound"),
        ("ASK { ?s foaf:name ?o }", "unknown prefix"),
        ("ASK { FILTER(<urn:f>(1)) }", "not supported"),
        ("ASK { FILTER('\udcff') }", "could not be answered"),
        ("DELETE WHERE { ?s ?p ?o }", "read-only"),
        ("PREFIX a: <urn:a> insert data { a:a a dt:Stance }", "read-only"),
        ("CLEAR ALL", "read-only"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_query_gets_one_sentence_and_changes_nothing(store, sparql, message):
    with QueryRunner(store, settings=Settings()) as runner:
        with pytest.raises(QueryError, match=message) as refusal:
            runner.run(Query(sparql))
        assert "\n" not in str(refusal.value)
        assert count(runner) == 1


def test_a_result_of_the_wrong_kind_is_refused(store):
    with QueryRunner(store, settings=Settings()) as runner:
        with pytest.raises(FormatError):
            runner.run(Query(COUNT, rows_as=None))
        with pytest.raises(FormatError):
            runner.run(Query("DESCRIBE wd:Q900001", triples_as=None))


def test_a_missing_store_is_reported_at_once(tmp_path):
    with pytest.raises(StoreError, match="no store"):
        QueryRunner(tmp_path, settings=Settings())


def test_a_new_snapshot_is_taken_up(tmp_path):
    write_store(tmp_path, [extraction()])
    with QueryRunner(tmp_path, settings=Settings()) as runner:
        assert count(runner) == 1
        write_store(tmp_path, [extraction(source=CARLA)])
        assert count(runner) == 2


def test_threads_share_the_workers_and_pass_a_runaway_query(store):
    settings = Settings(query_workers=2)
    with ThreadPoolExecutor(5) as threads, QueryRunner(store, settings=settings) as runner:
        runaway = threads.submit(runner.run, Query(ENDLESS))
        assert list(threads.map(count, [runner] * 20)) == [1] * 20
        assert not runaway.done()
        assert len(workers(psutil.Process())) == 2
    assert isinstance(runaway.exception(), StoreError)


def test_a_slow_query_gives_way_only_once_another_waits(store):
    settings = Settings(query_workers=1, query_patience=0.2)
    with ThreadPoolExecutor(1) as thread, QueryRunner(store, settings=settings) as runner:
        runaway = thread.submit(runner.run, Query(ENDLESS), gives_way=True)
        eventually(lambda: any(w.cpu_times().user > 0.6 for w in workers(psutil.Process())))
        assert not runaway.done()
        assert count(runner) == 1
        assert isinstance(runaway.exception(), BusyError)


def test_a_full_queue_refuses_at_once(store):
    settings = Settings(query_workers=1, max_queued_queries=2)
    with ThreadPoolExecutor(5) as threads, QueryRunner(store, settings=settings) as runner:
        sent = [threads.submit(runner.run, Query(ENDLESS)) for _ in range(5)]
        eventually(lambda: sum(each.done() for each in sent) == 2)
    assert sum(isinstance(each.exception(), BusyError) for each in sent) == 2


def test_an_idle_worker_lets_an_old_snapshot_be_removed(tmp_path):
    write_store(tmp_path, [extraction()])
    with QueryRunner(tmp_path, settings=Settings()) as runner:
        assert count(runner) == 1
        write_store(tmp_path, [extraction(source=CARLA)])
        eventually(lambda: len(list((tmp_path / "snapshots").iterdir())) == 1)


def test_a_worker_outlives_the_thread_that_first_used_it(store):
    with QueryRunner(store, settings=Settings()) as runner:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(count, runner).result()
        first = workers(psutil.Process())
        assert count(runner) == 1
        assert workers(psutil.Process()) == first


@pytest.mark.parametrize("sparql", [ENDLESS, ENDLESS_TO_PARSE], ids=["evaluating", "parsing"])
def test_a_worker_dies_with_an_unguarded_script(store, tmp_path, sparql):
    if sparql is ENDLESS_TO_PARSE and sys.platform != "linux":
        pytest.skip("only Linux can stop a worker that is busy parsing")
    script = tmp_path / "script.py"
    script.write_text(f"from detente.queries import select\nselect({str(store)!r}, {sparql!r})")
    parent = psutil.Popen([sys.executable, script], stdin=subprocess.DEVNULL)
    try:
        eventually(lambda: any(worker.cpu_times().user > 0.5 for worker in workers(parent)))
        [worker] = workers(parent)
    finally:
        parent.kill()
        parent.wait()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
