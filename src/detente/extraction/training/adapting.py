"""Going on from a trained adapter with a few hundred rows of the user's own."""

import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from detente.extraction.training.fitting import Epoch, fit
from detente.extraction.training.labelled import Example, training_pairs
from detente.extraction.training.own_labels import bundled_patterns
from detente.models.adapter import PRUNING, Adapter
from detente.models.encoding import Encoder
from detente.models.hub import fetch_base_model
from detente.models.network import PairNetwork
from detente.records import LANGUAGES
from detente.settings import Settings
from detente.text import digest

_EPOCHS = 3
# Lower than for a new adapter, so that what it knows is bent and not lost.
_LEARNING_RATE = 2e-4
_HELD_OUT_ONE_IN = 4
_LEAST_REPLAYED = 100


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Rows to learn from and rows to check on. Those of one sentence stay together."""
    learnt: list[Example] = []
    checked: list[Example] = []
    for example in examples:
        is_held_out = int(digest(example.text), 16) % _HELD_OUT_ONE_IN == 0
        (checked if is_held_out else learnt).append(example)
    return learnt, checked


def adapt_adapter(
    start: Adapter,
    examples: Mapping[str, list[Example]],
    out: Path,
    *,
    settings: Settings,
    report: Callable[[str], None],
) -> Adapter:
    """Write the weights to `out`; the calibration is still that of `start`."""
    base_folder = fetch_base_model(start.base, settings=settings)
    network = PairNetwork(base_folder)
    network.from_disk(start.weights)
    epochs = _epochs([pair for rows in examples.values() for pair in training_pairs(rows)])
    checkpoint = settings.cache / "checkpoints" / f"{digest(start.digest, epochs)}.pt"
    encoder = Encoder(base_folder)
    fit(network, encoder, epochs, rate=_LEARNING_RATE, checkpoint=checkpoint, report=report)
    adapter = Adapter(out, start.base, start.calibrations)
    out.mkdir(parents=True, exist_ok=True)
    network.to_disk(adapter.weights)
    (out / PRUNING).unlink(missing_ok=True)  # It would undo much of what was learnt.
    return adapter


def _epochs(own: Epoch) -> list[Epoch]:
    """Bundled patterns are mixed in, or it would forget the wordings that the rows lack."""
    rng = random.Random(0)
    patterns = [pair for lang in LANGUAGES for pair in bundled_patterns(lang)]
    replayed = min(len(patterns), max(_LEAST_REPLAYED, len(own) // 2))
    return [[*own, *rng.sample(patterns, replayed)] for _ in range(_EPOCHS)]
