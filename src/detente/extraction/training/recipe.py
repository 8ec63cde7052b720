"""What the stance model is trained on, and in what order."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch

from detente.extraction.training.fitting import Epoch, fit
from detente.extraction.training.labelled import (
    Example,
    bundled_patterns,
    read_examples,
    training_pairs,
)
from detente.models.adapter import Adapter, Label
from detente.models.encoding import Encoder
from detente.models.hub import fetch_base_model
from detente.models.network import PairNetwork
from detente.records import LANGUAGES
from detente.settings import Settings
from detente.text import digest

BASE = "distilbert/distilbert-base-multilingual-cased"

_ENGLISH_EPOCHS = 2
_PORTUGUESE_EPOCHS = 3
_ENGLISH_REPLAYED = 250
# The longest English sentences cost the most and are the least like news summaries.
_LONGEST_SENTENCE = 220


@dataclass(frozen=True, slots=True)
class TrainingData:
    """Labelled examples by language."""

    train: dict[str, list[Example]]
    validation: dict[str, list[Example]]

    @classmethod
    def from_disk(cls, data: Path) -> Self:
        def read(name: str) -> list[Example]:
            return read_examples(data / "stance" / f"{name}.jsonl")

        return cls(
            train={"pt": read("politiquices_v1"), "en": read("park_train")},
            validation={"pt": read("politiquices_extra"), "en": read("park_valid")},
        )


def fit_adapter(
    data: TrainingData, out: Path, *, settings: Settings, report: Callable[[str], None]
) -> Adapter:
    """Write trained weights to `out`; the adapter is not yet calibrated."""
    base_folder = fetch_base_model(BASE, settings=settings)
    torch.manual_seed(0)
    network, encoder = PairNetwork(base_folder), Encoder(base_folder)
    checkpoints = settings.cache / "checkpoints"
    checkpoints.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    # A checkpoint is named for all that led to it, so folds share their English stage.
    lineage = BASE
    for name, epochs in _stages(data).items():
        report(f"Training on {name}")
        lineage = digest(lineage, epochs)
        fit(network, encoder, epochs, checkpoint=checkpoints / f"{lineage}.pt", report=report)
    adapter = Adapter(out, BASE)
    network.to_disk(adapter.weights)
    return adapter


def _stages(data: TrainingData) -> dict[str, list[Epoch]]:
    """English first, as it is the larger set; then Portuguese, with English mixed back in."""
    rng = random.Random(0)
    english = training_pairs([e for e in data.train["en"] if len(e.text) <= _LONGEST_SENTENCE])
    portuguese = training_pairs(data.train["pt"])
    patterns = [pair for lang in LANGUAGES for pair in bundled_patterns(lang)]
    # Two in three English pairs are neutral: each epoch takes its own share of those.
    neutral = [pair for pair in english if pair[1] is Label.OTHER]
    charged = [pair for pair in english if pair[1] is not Label.OTHER]
    return {
        "English": [
            charged + neutral[n::_ENGLISH_EPOCHS] + patterns for n in range(_ENGLISH_EPOCHS)
        ],
        "Portuguese": [
            portuguese + patterns + rng.sample(english, min(_ENGLISH_REPLAYED, len(english)))
            for _ in range(_PORTUGUESE_EPOCHS)
        ],
    }
