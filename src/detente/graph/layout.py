"""What a store folder holds, and the mark that says which format it is in."""

from pathlib import Path

from detente.errors import StoreError

FORMAT = 1

FORMAT_FILE = "detente-format"
LIVE_GRAPH = "graph"
SNAPSHOTS = "snapshots"


def no_store(directory: Path) -> StoreError:
    return StoreError(
        f"There is no store in {directory}; make one with `detente build`, "
        "or name another folder with --store."
    )


def check_format(directory: Path) -> None:
    """Raise StoreError unless the folder is a store that this version can open."""
    try:
        found = int((directory / FORMAT_FILE).read_text())
    except (FileNotFoundError, NotADirectoryError):
        raise no_store(directory) from None
    except (OSError, ValueError) as error:
        raise StoreError(
            f"{directory / FORMAT_FILE} cannot be read ({error}); "
            "restore it, or build into another folder."
        ) from error
    if found != FORMAT:
        raise StoreError(
            f"The store in {directory} has format {found}, but this version of Detente reads "
            f"format {FORMAT}; upgrade Detente, or name another folder with --store."
        )
