"""Choices that affect a whole process, and so are made only in our own: commands and workers."""

import gc

from detente.models.spacy_pipelines import spare_torch

# By default, Python searches the whole knowledge base for cycles again and again as it loads.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def tune_process() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    spare_torch()
