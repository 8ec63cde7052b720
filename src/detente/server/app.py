"""Puts the routes together, and listens."""

import errno
import ipaddress
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from detente.errors import InputError
from detente.graph.querying import QueryRunner
from detente.server.access import ANY, LOCAL_HOSTS, AccessMiddleware
from detente.server.protocol import max_request_bytes, sparql
from detente.settings import Settings


def create_app(
    runner: QueryRunner, *, hosts: Sequence[str] = LOCAL_HOSTS, origins: Sequence[str] = ()
) -> Starlette:
    """An ASGI app that answers to the names in `hosts`, and to pages from `origins`."""
    origins = [origin.rstrip("/").lower() for origin in origins]
    app = Starlette(
        routes=[Route("/", _front_page), Route("/sparql", sparql, methods=["GET", "POST"])],
        middleware=[
            Middleware(AccessMiddleware, hosts=hosts, origins=origins),
            Middleware(
                CORSMiddleware,
                allow_origins=origins,
                allow_methods=["GET", "POST"],
                allow_headers=[ANY],
            ),
        ],
    )
    app.state.runner = runner
    return app


def serve(
    store: Path,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    settings: Settings,
    allow_hosts: Sequence[str] = (),
    allow_origins: Sequence[str] = (),
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Serve until interrupted. `on_ready` gets the server's address once it takes connections."""
    with QueryRunner(store, settings=settings) as runner, _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        # Whoever opens the server to a network is reached under names that we cannot know.
        private = ipaddress.ip_address(address).is_loopback
        hosts = [*LOCAL_HOSTS, host, *allow_hosts] if private or allow_hosts else [ANY]
        config = uvicorn.Config(
            create_app(runner, hosts=hosts, origins=allow_origins),
            http="h11",
            h11_max_incomplete_event_size=max_request_bytes(settings),
            log_level="warning",
        )
        if on_ready:
            on_ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        with suppress(KeyboardInterrupt):
            _Server(config, runner).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, runner: QueryRunner) -> None:
        super().__init__(config)
        self._runner = runner

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._runner.close()  # Or stopping would wait for the slowest query.
        await super().shutdown(sockets)


async def _front_page(_: Request) -> HTMLResponse:
    return HTMLResponse(files("detente.server").joinpath("index.html").read_bytes())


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
