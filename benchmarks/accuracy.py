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
from detente.extraction.training.recipe import TrainingData
from detente.extraction.training.scoring import (
    TYPES,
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


def report(title, examples, judgements, outcomes):
    print(f"\n{title} ({len(examples):,} headlines)")
    for name, value in (score_stances(examples, judgements) | score_pipeline(outcomes)).items():
        print(f"  {name}: {value:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--models", type=Path, required=True)
    parser.add_argument("--base", choices=BASES, default=DEFAULT)
    arguments = parser.parse_args()
    data = TrainingData.from_disk(arguments.data)
    headlines, kb = data.train["pt"], arguments.data / "kb" / "portugal.jsonl.gz"

    pooled = [], [], []
    for number, (held_out, rest) in enumerate(folds(data)):
        options = Options(model=arguments.models / arguments.base / str(number))
        if not (options.model / "adapter.json").exists():
            log = partial(print, file=sys.stderr)
            train(rest, options.model, base=arguments.base, settings=options.settings, report=log)
        examples = [headlines[i] for i in held_out]
        model = StanceModel(options.adapter(), settings=options.settings)
        # The linker takes no labels, so its corpus is every title, as it would be in a build.
        outcomes = run_on_headlines(headlines, kb=kb, lang="pt", options=options)
        found = examples, judge_examples(model, examples, "pt"), [outcomes[i] for i in held_out]
        report(f"Fold {number}", *found)
        for everything, part in zip(pooled, found, strict=True):
            everything += part
    report("All folds", *pooled)
    examples, judgements, _ = pooled
    found = map(predicted_label, examples, judgements)
    gold = [TYPES[example.label] for example in examples]
    print(classification_report(gold, [TYPES[label] for label in found], digits=3))


if __name__ == "__main__":
    main()
