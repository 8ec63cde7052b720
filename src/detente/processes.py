"""Choices that affect a whole process, and so are made only in our own: commands and workers."""

import gc
import sys
from importlib import import_module

# By default, Python searches the whole knowledge base for cycles again and again as it loads.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

_is_ours = False


def take_over_process() -> None:
    global _is_ours
    _is_ours = True
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def import_without(module: str, unwanted: str) -> None:
    """Spare a module the import of one that it can do without. It can then never use that one."""
    if _is_ours and unwanted not in sys.modules:
        sys.modules[unwanted] = None  # type: ignore[assignment]
        try:
            import_module(module)
        finally:
            del sys.modules[unwanted]
