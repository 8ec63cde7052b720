"""`detente serve`."""

from dataclasses import replace
from typing import Annotated

import typer

from detente.cli.options import StoreOption, tell
from detente.cli.query import TimeoutOption, settings_with
from detente.settings import DEFAULT_STORE


def serve(
    store: StoreOption = DEFAULT_STORE,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 opens the store to the network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    timeout: TimeoutOption = None,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="The address behind a proxy, with any path prefix.")
    ] = "",
    allow_service: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="An endpoint that queries may call with SERVICE."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A site whose pages may query the store, or * for all."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A further name of this server."),
    ] = None,
) -> None:
    """Serve the store with an explorer, a SPARQL endpoint and a JSON API, all read-only."""
    from detente.server import serving

    settings = settings_with(timeout)
    endpoints = [*settings.service_endpoints.split(), *(allow_service or ())]
    serving.serve(
        store,
        host=host,
        port=port,
        settings=replace(settings, service_endpoints=" ".join(endpoints)),
        public_url=public_url,
        allow_hosts=allow_host or (),
        allow_origins=allow_origin or (),
        on_ready=announce,
    )


def announce(address: str) -> None:
    tell(f"Serving {address}/ with SPARQL at {address}/sparql (Ctrl-C stops).")
