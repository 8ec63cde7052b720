"""What a store folder holds, and the mark that says which format it is in."""

from pathlib import Path

from detente.errors import StoreError
from detente.files import replacing

FORMAT = 1

FORMAT_FILE = "detente-format"
FACTS_FILE = "facts.json"
LIVE_GRAPH = "graph"
SNAPSHOTS = "snapshots"


def no_store(directory: Path) -> StoreError:
    return StoreError(
        f"There is no store in {directory}; make one with `detente build`, "
        "or name another folder with --store."
    )


def mark_as_store(directory: Path) -> None:
    """Make a store of a new or empty folder. One that is a store already stays as it is."""
    directory.mkdir(parents=True, exist_ok=True)
    names = {path.name for path in directory.iterdir() if not path.name.startswith(".")}
    if FORMAT_FILE in names:
        return
    if names:
        raise StoreError(
            f"The folder {directory} holds other files and is not a store; "
            "name a new or empty folder with --store."
        )
    with replacing(directory / FORMAT_FILE) as draft:
        draft.write_text(f"{FORMAT}\n")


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
