"""Accuracy on the Portuguese headlines, each scored by a model that was not trained on it.

    python -m benchmarks.accuracy --data ../shared/data --models fold-models

A fold's model is trained and calibrated only if `--models` does not hold it yet.
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from sklearn.metrics import classification_report
from sklearn.model_selection import StratifiedKFold

from detente.extraction.stance.model import StanceModel
from detente.extraction.training.recipe import TEACHER, TrainingData
from detente.extraction.training.scoring import (
    TYPES,
    calibration_error,
    confidences,
    judge_examples,
    predicted_label,
    score_stances,
)
from detente.models.adapter import BASES, DEFAULT
from detente.pipeline.evaluation import run_on_headlines, score_pipeline
from detente.pipeline.options import Options
from detente.pipeline.training import train

FOLDS = 4


def folds(data):
    """Each fold's row numbers, with the training data that lacks those rows."""
    examples = data.train["pt"]
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    for kept, held_out in splitter.split(examples, [example.label for example in examples]):
        rest = data.train | {"pt": [examples[i] for i in kept]}
        yield held_out, replace(data, train=rest)


def fold_model(folder, base, number, rest):
    """Trained if need be, after a teacher that has not seen the fold either."""
    model = folder / base / str(number)
    if not (model / "adapter.json").exists():
        if base == DEFAULT:
            rest = replace(rest, teacher=fold_model(folder, TEACHER, number, rest))
        log = partial(print, file=sys.stderr)
        train(rest, model, base=base, settings=Options().settings, report=log)
    return model


def report(title, examples, judgements, outcomes, judged):
    print(f"\n{title} ({len(examples):,} headlines)")
    figures = score_stances(examples, judgements) | score_pipeline(outcomes)
    for name, value in (figures | {"calibration error": calibration_error(judged)}).items():
        print(f"  {name}: {value:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--models", type=Path, required=True)
    parser.add_argument("--base", choices=BASES, default=DEFAULT)
    arguments = parser.parse_args()
    data = TrainingData.from_disk(arguments.data)
    headlines, kb = data.train["pt"], arguments.data / "kb" / "portugal.jsonl.gz"

    pooled = [], [], [], []
    for number, (held_out, rest) in enumerate(folds(data)):
        options = Options(model=fold_model(arguments.models, arguments.base, number, rest))
        examples = [headlines[i] for i in held_out]
        model = StanceModel(options.adapter(), settings=options.settings)
        # The linker takes no labels, so its corpus is every title, as it would be in a build.
        outcomes = run_on_headlines(headlines, kb=kb, lang="pt", options=options)
        judgements = judge_examples(model, examples, "pt")
        judged = confidences(examples, judgements, options.adapter().calibrations["pt"])
        found = examples, judgements, [outcomes[i] for i in held_out], judged
        report(f"Fold {number}", *found)
        for everything, part in zip(pooled, found, strict=True):
            everything += part
    report("All folds", *pooled)
    examples, judgements, *_ = pooled
    found = map(predicted_label, examples, judgements)
    gold = [TYPES[example.label] for example in examples]
    print(classification_report(gold, [TYPES[label] for label in found], digits=3))


if __name__ == "__main__":
    main()
