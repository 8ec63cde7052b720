"""Listens, until it is interrupted."""

import errno
import ipaddress
import re
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from detente.errors import InputError
from detente.server.access import ANY, LOCAL_HOSTS
from detente.server.app import create_app
from detente.server.backend import Backend
from detente.server.forms import max_request_bytes
from detente.settings import Settings

_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[\w.~/-]*)?", re.ASCII)
_AMBIGUOUS_PREFIXES = ("/api", "/reconcile", "/sparql", "/static")
_ENDPOINT = re.compile(r"""https?://[^\s<>"'{}|^`\\#]+""")


def serve(
    store: Path,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    settings: Settings,
    public_url: str = "",
    allow_hosts: Sequence[str] = (),
    allow_origins: Sequence[str] = (),
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """`on_ready` gets the server's address once it takes connections."""
    _check_addresses(public_url, settings)
    if public_url:
        public = urlsplit(public_url)
        allow_hosts = [*allow_hosts, str(public.hostname)]
        allow_origins = [*allow_origins, f"{public.scheme}://{public.netloc}"]
    with _listen(host, port) as listener, Backend(store, settings=settings) as backend:
        address, port = listener.getsockname()[:2]
        # Whoever opens the server to a network is reached under names that we cannot know.
        private = ipaddress.ip_address(address).is_loopback
        hosts = [*LOCAL_HOSTS, host, *allow_hosts] if private or allow_hosts else [ANY]
        app = create_app(
            backend, hosts=hosts, origins=allow_origins, public_url=public_url.rstrip("/")
        )
        config = uvicorn.Config(
            app,
            http="h11",  # httptools is quicker, but sets no limit on a request's head.
            h11_max_incomplete_event_size=max_request_bytes(settings),
            loop="uvloop",
            ws="none",
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=5,
        )
        if on_ready:
            on_ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        with suppress(KeyboardInterrupt):
            _Server(config, backend).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, backend: Backend) -> None:
        super().__init__(config)
        self._backend = backend

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._backend.close()  # Or stopping would wait for the slowest query.
        await super().shutdown(sockets)


def _check_addresses(public_url: str, settings: Settings) -> None:
    if public_url and not _ADDRESS.fullmatch(public_url):
        raise InputError(
            f"--public-url is {public_url!r}, but must be like https://example.org/detente."
        )
    if (prefix := urlsplit(public_url).path.rstrip("/")) in _AMBIGUOUS_PREFIXES:
        raise InputError(f"The prefix {prefix} is one of the server's own paths; choose another.")
    for endpoint in settings.service_endpoints.split():
        if not _ENDPOINT.fullmatch(endpoint):
            raise InputError(f"SERVICE cannot call {endpoint!r}; give a whole http(s) address.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use; choose another with --port."
            ) from None
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}; check --host and --port."
        ) from None
    # Connections inherit this. Without it, each reply on a kept-alive one waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
