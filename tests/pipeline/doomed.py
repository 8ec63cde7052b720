"""Builds that are meant to die. Importing this loads the models, so that forks start at once."""

import itertools
import resource
import sys

import detente
from detente.models.adapter import Adapter
from detente.models.runtime import PairClassifier
from detente.models.spacy_pipelines import load_pipeline
from detente.pipeline import passes, updating

_OPTIONS = detente.Options(workers=1)
load_pipeline("en", settings=_OPTIONS.settings)
PairClassifier(Adapter.from_disk(), settings=_OPTIONS.settings)


def news():
    pairs = itertools.permutations(["Norland", "Sudavia", "Whitlock", "Petrenko"], 2)
    deeds = itertools.product(pairs, ["condemns", "praises", "to meet"])
    return [f"{first} {verb} {second} over the plan" for (first, second), verb in deeds]


def build(file, kb, store, largest_file=resource.RLIM_INFINITY):
    """In many small batches, so that most moments fall inside some write."""
    passes._SURVEYED_PER_CHUNK = passes._EXTRACTED_PER_CHUNK = range(3, 3)
    updating._ARTICLES_PER_BATCH = 3
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))
    try:
        detente.build(file, kb=kb, store=store, analysis=False, options=_OPTIONS)
    except detente.DetenteError:
        sys.exit(3)
