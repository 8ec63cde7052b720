"""`detente serve`."""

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
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A site whose pages may query the store, or * for all."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A further name of this server, such as a proxy's."),
    ] = None,
) -> None:
    """Serve the store as a read-only SPARQL endpoint."""
    from detente.server import app

    app.serve(
        store,
        host=host,
        port=port,
        settings=settings_with(timeout),
        allow_hosts=allow_host or (),
        allow_origins=allow_origin or (),
        on_ready=announce,
    )


def announce(address: str) -> None:
    tell(f"Serving {address}/ with SPARQL at {address}/sparql (Ctrl-C stops).")
