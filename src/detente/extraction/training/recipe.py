"""What the stance model is trained on, and in what order."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch

from detente.extraction.training.fitting import Epoch, fit
from detente.extraction.training.labelled import Example, read_examples, training_pairs
from detente.extraction.training.own_labels import bundled_patterns, framed_verbs, labelled_news
from detente.models.adapter import BASES, Adapter, Label
from detente.models.encoding import Context, Encoder
from detente.models.hub import fetch_base_model
from detente.models.network import PairNetwork
from detente.records import LANGUAGES
from detente.settings import Settings
from detente.text import digest

_ENGLISH_EPOCHS = 2
_PORTUGUESE_EPOCHS = 3
_ENGLISH_REPLAYED = 150
_FRAMES_PER_VERB = 5
_NEWS_HELD_OUT_ONE_IN = 3
# The longest English sentences cost the most and are the least like news summaries.
_LONGEST_SENTENCE = 220


@dataclass(frozen=True, slots=True)
class TrainingData:
    """Labelled examples by language."""

    train: dict[str, list[Example]]
    validation: dict[str, list[Example]]
    news: list[Example]
    """Our own English labels. They are few and close to real use, so every epoch has them."""

    @classmethod
    def from_disk(cls, data: Path) -> Self:
        def read(name: str) -> list[Example]:
            return read_examples(data / "stance" / f"{name}.jsonl")

        news = list(labelled_news(data / "news"))
        held_out = [e for e in news if int(e.row["line"]) % _NEWS_HELD_OUT_ONE_IN == 0]
        return cls(
            train={"pt": read("politiquices_v1"), "en": read("park_train")},
            validation={"pt": read("politiquices_extra"), "en": read("park_valid") + held_out},
            news=[example for example in news if example not in held_out],
        )


def fit_adapter(
    data: TrainingData, out: Path, *, base: str, settings: Settings, report: Callable[[str], None]
) -> Adapter:
    """Write weights trained on one of `BASES` to `out`; the adapter is not yet calibrated."""
    adapter = Adapter(out, BASES[base])
    base_folder = fetch_base_model(adapter.base, settings=settings)
    torch.manual_seed(0)
    network, encoder = PairNetwork(base_folder), Encoder(base_folder)
    checkpoints = settings.cache / "checkpoints"
    out.mkdir(parents=True, exist_ok=True)
    # A checkpoint is named for all that led to it, so folds share their English stage.
    lineage = adapter.base
    for name, epochs in _stages(data).items():
        report(f"Training on {name}")
        lineage = digest(lineage, epochs)
        fit(network, encoder, epochs, checkpoint=checkpoints / f"{lineage}.pt", report=report)
    network.to_disk(adapter.weights)
    return adapter


def _stages(data: TrainingData) -> dict[str, list[Epoch]]:
    """English first, as it is the larger set; then Portuguese, with English mixed back in."""
    rng = random.Random(0)
    english = training_pairs([e for e in data.train["en"] if len(e.text) <= _LONGEST_SENTENCE])
    portuguese = training_pairs(data.train["pt"])
    patterns = [pair for lang in LANGUAGES for pair in bundled_patterns(lang)]
    news = training_pairs(data.news)

    def own() -> list[tuple[Context, Label]]:
        return [*patterns, *news, *framed_verbs(_FRAMES_PER_VERB, rng)]

    # Two in three English pairs are neutral: each epoch takes its own share of those.
    neutral = [pair for pair in english if pair[1] is Label.OTHER]
    charged = [pair for pair in english if pair[1] is not Label.OTHER]
    return {
        "English": [charged + neutral[n::_ENGLISH_EPOCHS] + own() for n in range(_ENGLISH_EPOCHS)],
        "Portuguese": [
            portuguese + own() + rng.sample(english, min(_ENGLISH_REPLAYED, len(english)))
            for _ in range(_PORTUGUESE_EPOCHS)
        ],
    }
