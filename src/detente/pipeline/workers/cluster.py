"""Worker processes on a Ray cluster. Ray runs a lost task again, and a task is a pure function."""

import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import ray

from detente.errors import DetenteError, ServiceError
from detente.models.adapter import Adapter
from detente.pipeline.extractor import Setup
from detente.pipeline.workers.pool import ONE_THREAD, Result
from detente.settings import Settings

_RETRIES = 5
_CONNECT_SECONDS = 10


class _InCluster(NamedTuple):
    reference: Any

    def get(self) -> Any:
        return ray.get(self.reference)


class _SetupInCluster(NamedTuple):
    """Each node has a cache of its own, and the bundled models in a place of its own."""

    reference: Any
    model: str
    expected: tuple[str, str]

    def get(self) -> Setup:
        setup: Setup = ray.get(self.reference)
        settings = replace(setup.settings, cache=Settings.from_environment().cache)
        adapter = Adapter.from_disk(self.model)
        if _identity(adapter) != self.expected:
            raise ServiceError("A Ray node has another Detente or model; install the same on all.")
        return replace(setup, adapter=adapter, settings=settings)


class ClusterPool:
    def __init__(self, address: str, *, most: int | None) -> None:
        self._is_ours = not ray.is_initialized()
        try:
            if self._is_ours:
                _knock(address)
                ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, ValueError, RuntimeError) as error:
            raise ServiceError(
                f"Cannot join a Ray cluster at {address} ({str(error).splitlines()[0]}); "
                "check it with `ray status`."
            ) from error
        self._most = most

    @property
    def size(self) -> int:
        """Nodes come and go."""
        return self._most or max(1, int(ray.cluster_resources().get("CPU", 0)))

    def share(self, value: object) -> _InCluster | _SetupInCluster:
        if isinstance(value, Setup):
            return _SetupInCluster(ray.put(value), value.adapter.name, _identity(value.adapter))
        return _InCluster(ray.put(value))

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        return _call.remote(function, *arguments).future()  # type: ignore[no-any-return]

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except ray.exceptions.RayTaskError as error:
            if isinstance(error.cause, DetenteError):
                raise error.cause from None
            raise
        except ray.exceptions.RayError as error:
            raise ServiceError(
                f"The Ray cluster lost some work for good ({type(error).__name__}); "
                "run the command again to go on."
            ) from error

    def close(self) -> None:
        if self._is_ours:
            ray.shutdown()


@ray.remote(num_cpus=1, max_retries=_RETRIES, runtime_env={"env_vars": ONE_THREAD})
def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def _knock(address: str) -> None:
    """Ray would go on trying a wrong address for many minutes."""
    place = urlsplit(address if "://" in address else f"//{address}")
    if place.port:
        socket.create_connection((place.hostname, place.port), _CONNECT_SECONDS).close()


def _identity(adapter: Adapter) -> tuple[str, str]:
    return version("detente"), f"{adapter.digest} {adapter.calibrations}"
