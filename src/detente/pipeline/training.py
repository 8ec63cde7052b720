"""Training an adapter from start to finish."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from detente.extraction.stance.model import StanceModel
from detente.extraction.training.calibration import calibrate
from detente.extraction.training.recipe import TrainingData, fit_adapter, is_pruned, prune_adapter
from detente.models.adapter import Adapter
from detente.pipeline.workers.local import cores
from detente.settings import Settings


def train(
    data: TrainingData, out: Path, *, base: str, settings: Settings, report: Callable[[str], None]
) -> Adapter:
    """Fit an adapter into `out`, calibrate it compiled and with the rules, and prune it."""
    adapter = fit_adapter(data, out, base=base, settings=settings, report=report)
    report("Compiling and calibrating")
    model = StanceModel(adapter, settings=settings, threads=cores())
    calibrations = {lang: calibrate(model, rows, lang) for lang, rows in data.validation.items()}
    adapter = replace(adapter, calibrations=calibrations)
    adapter.to_disk()
    if is_pruned(base) and data.unlabelled:
        report("Pruning")
        prune_adapter(adapter, data, settings=settings)
    return Adapter.from_disk(out)
