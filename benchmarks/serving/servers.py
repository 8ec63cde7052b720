"""The servers under test, and a client light enough not to hide their differences."""

import http.client
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks.named_queries import OPTIONS
from detente.graph.querying import QueryRunner
from detente.graph.snapshots import Snapshot
from detente.queries.answers import sparql_for
from detente.queries.library import named_queries
from detente.settings import Settings

PROGRAMS = Path(sys.executable).parent
HEADERS = {"content-type": "application/sparql-query", "accept": "application/sparql-results+json"}


class Client:
    def __init__(self, port):
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def timed(self, method, path, body=None):
        """Milliseconds, status and body."""
        start = time.perf_counter()
        self._connection.request(method, path, body, HEADERS if body else {})
        reply = self._connection.getresponse()
        content = reply.read()
        return 1000 * (time.perf_counter() - start), reply.status, content

    def ask(self, sparql):
        return self.timed("POST", "/sparql", sparql.encode())


def named_sparql(store):
    with QueryRunner(store, settings=Settings()) as runner:
        names = (query.name for query in named_queries())
        return {name: sparql_for(runner, name, OPTIONS.get(name, {})) for name in names}


@contextmanager
def detente(store, *options):
    with _running(["detente", "serve", "--store", store, *options, "--port"], "") as port:
        Client(port).timed("GET", "/")  # Which waits until the stances have been read.
        yield port


@contextmanager
def oxigraph(store):
    """On the very same files."""
    with Snapshot(store) as snapshot:
        command = ["oxigraph", "serve-read-only", "--location", snapshot.path, "--bind"]
        with _running(command, "127.0.0.1:") as port:
            yield port


@contextmanager
def _running(command, host):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program, *options = command
    arguments = [PROGRAMS / program, *options, f"{host}{port}"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as server:
        try:
            server.stderr.readline()  # Each says so once it listens.
            yield port
        finally:
            server.terminate()
