"""Scores each model of `detente facts`, and keyword matching, by the people whom it finds."""

import argparse
import itertools
import pickle
from pathlib import Path

import numpy as np

from benchmarks.facts import corpora
from benchmarks.facts.trials import Trial
from detente.analysis.facts.masking import mask
from detente.analysis.facts.ranking import RECIPES
from detente.settings import Settings

CORPORA = {"MUC-4": corpora.muc4, "GIDS": corpora.gids}
# On the development data, hard and soft labels both do better so.
READS_ONLY_KEYWORDS = {"MUC-4": True, "GIDS": False}
STRENGTHS = {"logistic": (0.1, 0.3, 1.0, 3.0), "cnn": (0.02, 0.06)}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.facts", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keeps the parsed corpora")
    parser.add_argument("--model", action="append", choices=STRENGTHS, help="may be repeated")
    split = parser.add_mutually_exclusive_group()
    split.add_argument("--test", action="store_true", help="score the test split, not the folds")
    split.add_argument("--tune", action="store_true", help="try every strength on the folds")
    arguments = parser.parse_args()
    if not (arguments.data / "facts").is_dir():
        parser.error(f"{arguments.data} has no folder named facts; is it the data folder?")
    settings = Settings.from_environment()
    print("| corpus | method | AUPRC | best F1 |\n|---|---|---|---|")
    for name in CORPORA:
        corpus, masked = _prepared(name, arguments.data, arguments.cache, settings)
        trials = [
            Trial(corpus, relation, split, keywords=READS_ONLY_KEYWORDS[name])
            for relation in corpus.facts
            for split in corpus.splits(test=arguments.test)
        ]
        print(f"| {name} | {sum(trial.gold.count for trial in trials):,} people to find | | |")
        matching = [trial.keyword_matching() for trial in trials]
        for way in matching[0]:
            _print_row(name, f"keywords, by {way}", [scores[way] for scores in matching])
        for recipe in _recipes(arguments.model or STRENGTHS, tune=arguments.tune):
            model = recipe.classifier(masked, settings)
            rounds = (trial.rounds(model, soft=recipe.labels == "soft") for trial in trials)
            last = [next(itertools.islice(each, recipe.rounds - 1, None)) for each in rounds]
            _print_row(name, ", ".join(map(str, recipe)), last)


def _recipes(models, *, tune):
    return [
        recipe._replace(strength=strength)
        for recipe in RECIPES.values()
        if recipe.model in models
        for strength in (STRENGTHS[recipe.model] if tune else [recipe.strength])
    ]


def _prepared(name, data, cache, settings):
    path = cache and cache / f"{name}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    corpus = CORPORA[name](data)
    prepared = corpus, mask(corpus.sentences, settings=settings)
    if path:
        cache.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(prepared))
    return prepared


def _print_row(corpus, method, scores):
    auprc, f1 = np.mean(scores, axis=0)
    print(f"| {corpus} | {method} | {auprc:.3f} | {f1:.3f} |", flush=True)


if __name__ == "__main__":
    main()
