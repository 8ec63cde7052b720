"""A real Ray cluster of two nodes, on the loopback interface."""

import os
import socket
import sys

import psutil
import pytest

from detente.errors import InputError, ServiceError
from detente.pipeline import passes
from detente.pipeline.summary import Monitor
from tests.graph.samples import triples
from tests.pipeline.doomed import news


@pytest.fixture(autouse=True)
def _on_loopback_and_reporting_nothing(monkeypatch):
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")


@pytest.fixture
def cluster():
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "object_store_memory": 100 * 2**20, "node_ip_address": "127.0.0.1"}
    nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        nodes.add_node(**node)
        nodes.wait_for_nodes()
        yield nodes
    finally:
        nodes.shutdown()


class Killer(Monitor):
    killed = None

    def advance(self, step, done, total=None):
        if step == "Finding stances" and not self.killed:
            children = psutil.Process(os.getpid()).children(recursive=True)
            busy = [each for each in children if "ray::_call" in "".join(each.cmdline())]
            for self.killed in busy[:1]:
                self.killed.kill()


def test_a_cluster_that_loses_a_worker_gives_the_same_graph(
    build, store, tmp_path, cluster, monkeypatch
):
    build(news(), workers=1)
    monkeypatch.setattr(passes, "_EXTRACTED_PER_CHUNK", range(1, 1))
    killer = Killer()
    build(news(), store="clustered", ray=cluster.address, monitor=killer)
    assert killer.killed
    assert triples(tmp_path / "clustered") == triples(store)


def test_an_address_with_no_cluster_is_refused(build):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ServiceError, match="Cannot join a Ray cluster"):
            build(news(), ray=f"127.0.0.1:{deaf.getsockname()[1]}")


def test_without_the_extra_the_message_names_it(build, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.delitem(sys.modules, "detente.pipeline.workers.cluster", raising=False)
    with pytest.raises(InputError, match=r"\[ray\]"):
        build(news(), ray="auto")
