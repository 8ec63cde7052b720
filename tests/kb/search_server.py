"""A real OpenSearch on loopback, installed from conda-forge into the user's cache at first need."""

import asyncio
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from filelock import FileLock
from platformdirs import user_cache_path

VERSION = "3.5"
HTTP_MODULE = "transport-netty4"
START_SECONDS = 240
QUICK_START = ("-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xverify:none")


@pytest.fixture(scope="session")
def search_server():
    """The server's URL."""
    with running_search_server() as url:
        yield url


@contextmanager
def running_search_server(*, jvm=QUICK_START):
    environment = _installed()
    with tempfile.TemporaryDirectory(prefix="detente-opensearch-") as name:
        folder, port = Path(name), free_port()
        server = _start(environment, folder, port, jvm)
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_for(url, server, folder / "output.log")
            yield url
        finally:
            server.kill()
            server.wait()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _installed():
    import rattler

    environment = user_cache_path("detente-tests", ensure_exists=True) / f"opensearch-{VERSION}"
    done = environment / ".complete"

    async def install():
        packages = await rattler.solve(
            ["conda-forge"],
            [f"opensearch={VERSION}"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(packages, environment, show_progress=False)

    with FileLock(f"{environment}.lock"):
        if not done.exists():
            asyncio.run(install())
            home = environment / "libexec" / "opensearch"
            (home / "plugins").mkdir(exist_ok=True)
            # Scripting, ingest and the like, which take a third of the time to start.
            for module in set((home / "modules").iterdir()) - {home / "modules" / HTTP_MODULE}:
                shutil.rmtree(module)
            done.touch()
    return environment


def _start(environment, folder, port, jvm):
    account = {}
    if os.geteuid() == 0:
        # OpenSearch refuses to run as root, and another user cannot read root's cache.
        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        environment = shutil.copytree(
            environment, folder / "environment", symlinks=True, copy_function=_link_or_copy
        )
    home = environment / "libexec" / "opensearch"
    config = shutil.copytree(home / "config", folder / "config")
    # The stock options write logs into the installation and take a gigabyte.
    stock = (config / "jvm.options").read_text().splitlines()
    needed = [line for line in stock if "javaagent" in line or "--add-" in line]
    (config / "jvm.options").write_text("\n".join([*jvm, f"-Djava.io.tmpdir={folder}", *needed]))
    if account:
        os.chown(config, nobody.pw_uid, nobody.pw_gid)
    options = {
        "discovery.type": "single-node",
        "network.host": "127.0.0.1",
        "http.port": port,
        "transport.port": free_port(),
        "path.data": folder / "data",
        "path.logs": folder / "logs",
        "cluster.routing.allocation.disk.threshold_enabled": "false",
    }
    with (folder / "output.log").open("wb") as log:
        return subprocess.Popen(
            [home / "bin" / "opensearch", *(f"-E{key}={value}" for key, value in options.items())],
            env={
                "PATH": os.defpath,
                "OPENSEARCH_JAVA_HOME": str(environment / "lib" / "jvm"),
                "OPENSEARCH_PATH_CONF": str(config),
                "OPENSEARCH_TMPDIR": str(folder),
            },
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            **account,
        )


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def _wait_for(url, server, log):
    deadline = time.monotonic() + START_SECONDS
    with httpx.Client(trust_env=False) as client:
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if client.get(f"{url}/_cluster/health").is_success:
                    return
            time.sleep(0.1)
    raise RuntimeError(f"OpenSearch did not start:\n{log.read_text()[-2000:]}")
