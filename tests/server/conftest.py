import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.analysis.findings import write_analysed_store
from tests.graph.samples import extraction, write_store
from tests.queries import valley
from tests.server.hostile import write_hostile_store

COMMAND = "import typer; from detente.cli.serve import serve; typer.run(serve)"


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return write_store(tmp_path_factory.mktemp("store"), [extraction()])


@pytest.fixture(scope="session")
def serving(store):
    """Runs `detente serve` on a free port, and gives the endpoint's address."""

    @contextmanager
    def start(*options, store=store, **settings):
        command = [sys.executable, "-c", COMMAND, "--store", store, "--port", "0", *options]
        env = os.environ | {f"DETENTE_{name.upper()}": str(n) for name, n in settings.items()}
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as server:
            try:
                yield re.search(r"http://\S+/sparql", server.stderr.readline())[0]
            finally:
                server.send_signal(signal.SIGINT)
            assert server.stderr.read() == ""
        assert server.returncode == 0

    return start


@pytest.fixture(scope="session")
def visiting(serving):
    """The same, but gives a client whose addresses start at the server's root."""

    @contextmanager
    def start(*options, **choices):
        with serving(*options, **choices) as endpoint:
            root = endpoint.removesuffix("sparql")
            with httpx.Client(base_url=root, follow_redirects=True, timeout=60) as client:
                yield client

    return start


@pytest.fixture(scope="package")
def endpoint(serving):
    with serving() as address:
        yield address


@pytest.fixture(scope="package")
def parties(visiting, tmp_path_factory):
    """News of parties, governments and offices, with no analysis."""
    store = write_store(tmp_path_factory.mktemp("valley"), valley.NEWS, kb=valley.KB)
    with visiting(store=store) as client:
        yield client


@pytest.fixture(scope="package")
def nations(visiting, tmp_path_factory):
    """News of countries, with results of every corpus model."""
    with visiting(store=write_analysed_store(tmp_path_factory.mktemp("world"))) as client:
        yield client


@pytest.fixture(scope="package")
def hostile(visiting, tmp_path_factory):
    with visiting(store=write_hostile_store(tmp_path_factory.mktemp("hostile"))) as client:
        yield client
