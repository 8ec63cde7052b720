import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from detente.errors import StoreError
from detente.graph.snapshots import Snapshot, latest_snapshot
from detente.graph.vocabulary import DT
from detente.graph.writer import GraphWriter
from tests.graph.samples import RUN, extraction, write_store


def stances(snapshot):
    return len(list(snapshot.store.quads_for_pattern(None, DT.polarity, None)))


def on_disk(directory):
    return set((directory / "snapshots").iterdir())


def test_there_is_no_snapshot_without_a_store(tmp_path):
    with pytest.raises(StoreError, match="There is no store"):
        latest_snapshot(tmp_path)


def test_a_large_write_ends_compacted_unless_some_of_it_is_unpublished(tmp_path, monkeypatch):
    monkeypatch.setattr("detente.graph.live.QUADS_WORTH_COMPACTING", 1)
    with GraphWriter(tmp_path, create=True) as writer:
        for number in range(2):
            writer.replace([extraction(title=f"No. {number}")], RUN)
            writer.publish()
        batches = latest_snapshot(tmp_path)
    assert latest_snapshot(tmp_path) != batches
    with GraphWriter(tmp_path) as writer:
        writer.replace([extraction()], RUN)
    with Snapshot(tmp_path) as snapshot:
        assert stances(snapshot) == 2


def test_readers_see_only_what_was_published(tmp_path):
    write_store(tmp_path)
    with GraphWriter(tmp_path) as writer:
        writer.replace([extraction()], RUN)
        with Snapshot(tmp_path) as snapshot:
            assert stances(snapshot) == 0
    # The next writer publishes what the last one could not.
    with GraphWriter(tmp_path) as writer:
        writer.publish()
    with Snapshot(tmp_path) as snapshot:
        assert stances(snapshot) == 1


def test_a_batch_that_changes_nothing_makes_no_snapshot(tmp_path):
    with GraphWriter(tmp_path, create=True) as writer:
        published = set()
        for _ in range(2):
            writer.replace([extraction()], RUN)
            writer.publish()
            published.add(latest_snapshot(tmp_path))
    assert len(published) == 1


def test_an_old_snapshot_stays_until_its_reader_is_done(tmp_path):
    write_store(tmp_path, [extraction()])
    with Snapshot(tmp_path) as old:
        for day in (1, 2):
            write_store(tmp_path, [extraction(date=f"2020-01-0{day}")])
        assert on_disk(tmp_path) == {old.path, latest_snapshot(tmp_path)}
        assert stances(old) == 1
    write_store(tmp_path)
    assert on_disk(tmp_path) == {latest_snapshot(tmp_path)}


def test_a_killed_reader_and_a_killed_writer_hold_nothing(tmp_path):
    write_store(tmp_path)
    script = """
import pathlib, sys
from detente.graph.snapshots import Snapshot
from detente.graph.writer import GraphWriter
held = Snapshot(pathlib.Path(sys.argv[1])), GraphWriter(pathlib.Path(sys.argv[1]))
print("holding", flush=True)
input()
"""
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline() == b"holding\n"
        with pytest.raises(StoreError, match="locked"):
            GraphWriter(tmp_path)
        other.kill()
    write_store(tmp_path)
    assert on_disk(tmp_path) == {latest_snapshot(tmp_path)}


def test_readers_that_open_during_a_build_never_fail_or_go_back(tmp_path):
    def build():
        with GraphWriter(tmp_path) as writer:
            for day in range(1, 21):
                writer.replace([extraction(date=f"2020-01-{day:02}")], RUN)
                writer.publish()

    write_store(tmp_path)
    counts, finished = [], False
    with ThreadPoolExecutor() as pool:
        building = pool.submit(build)
        while not finished:
            finished = building.done()
            with Snapshot(tmp_path) as snapshot:
                counts.append(stances(snapshot))
        building.result()
    assert counts == sorted(counts)
    assert counts[-1] == 20
