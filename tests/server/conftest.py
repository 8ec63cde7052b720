import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.graph.samples import extraction, write_store

COMMAND = "import typer; from detente.cli.serve import serve; typer.run(serve)"


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return write_store(tmp_path_factory.mktemp("store"), [extraction()])


@pytest.fixture(scope="session")
def serving(store):
    """Runs `detente serve` on a free port, and gives the endpoint's address."""

    @contextmanager
    def start(*options):
        command = [sys.executable, "-c", COMMAND, "--store", store, "--port", "0", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://\S+/sparql", server.stderr.readline())[0]
            finally:
                server.send_signal(signal.SIGINT)
            assert server.stderr.read() == ""
        assert server.returncode == 0

    return start


@pytest.fixture(scope="package")
def endpoint(serving):
    with serving() as address:
        yield address
