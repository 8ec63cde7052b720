"""The LARN paper's change rate in key months against the others, for LARN and its baselines.

A row has a figure for each seed.
"""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.analysis.key_months import MONTHS, read_key_months
from benchmarks.analysis.rmn import fit_rmn
from benchmarks.analysis.rows import Row
from detente.analysis.larn.fitting import fit_larn
from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.larn.results import RelationMonth
from detente.analysis.larn.trends import Weighed, monthly_weights
from detente.analysis.observations import Dyad, Observation
from detente.analysis.syntax.parsing import Parsed
from detente.settings import Settings

PERMUTATIONS = 9_999
WELL_COVERED = 10
SEEDS = range(3)
UNALTERED = Hyperparameters(tone=0, drops_common_direction=False, starts_from_clusters=False)

PairMonth = tuple[Dyad, datetime.date]
Months = Mapping[PairMonth, RelationMonth]


def measure(
    observations: Sequence[Observation], parsed: Sequence[Parsed], data: Path
) -> Iterator[Row]:
    keys = read_key_months(data)
    pairs = {pair for pair, _ in keys}
    settings = Settings.from_environment()

    def larn(sizes: Hyperparameters) -> Months:
        return fit_larn(observations, parsed, settings=settings, hyperparameters=sizes).months

    def rmn(sizes: Hyperparameters) -> Months:
        weighed = fit_rmn(observations, sizes, settings=settings)
        return monthly_weights(each for each in weighed if each[0].pair in pairs)

    for name, fit, sizes, papers in (
        ("LARN", larn, Hyperparameters(), "+67%"),
        ("LARN with plain vectors and a random start", larn, UNALTERED, "+67%"),
        ("RMN", rmn, UNALTERED, "+50%"),
    ):
        yield from rows(name, [fit(replace(sizes, seed=seed)) for seed in SEEDS], keys, papers)
    frequencies = monthly_weights(predicate_frequencies(observations, parsed, pairs))
    yield from rows("predicate frequency", [frequencies], keys, "+12%")


def rows(name: str, runs: Sequence[Months], keys: set[PairMonth], papers: str) -> Iterator[Row]:
    """The second row is ours: a month with few passages has a high rate by chance alone."""
    what = f"change rate, key months against others: {name}"
    yield Row(what, "; ".join(compare(run, keys) for run in runs), f"{papers} in the paper")
    covered = ({at: one for at, one in run.items() if one.count >= WELL_COVERED} for run in runs)
    figures = "; ".join(compare(run, keys) for run in covered)
    yield Row(f"the same, in months with {WELL_COVERED} passages or more", figures)


def predicate_frequencies(
    observations: Sequence[Observation], parsed: Sequence[Parsed], pairs: set[Dyad]
) -> Iterator[Weighed]:
    """In place of the relations' weights, each predicate's count over the passage's length."""
    found = [(o, p) for o, p in zip(observations, parsed, strict=True) if o.pair in pairs]
    verbs = sorted({verb for _, said in found for verb in said.predicates})
    columns = {verb: column for column, verb in enumerate(verbs)}
    for each, said in found:
        if said.predicates:
            counts = np.bincount([columns[verb] for verb in said.predicates], minlength=len(verbs))
            yield each, (counts / len(each.text.split())).astype(np.float32)


def compare(months: Months, keys: set[PairMonth]) -> str:
    """The test shuffles which months are key within each pair, as pairs differ in their rates."""
    pairs = {pair for pair, _ in keys}
    rated = sorted(
        (pair, month)
        for (pair, month), found in months.items()
        if pair in pairs and month in MONTHS and found.change_rate is not None
    )
    rates = np.array([months[each].change_rate for each in rated])
    is_key = np.array([each in keys for each in rated], dtype=bool)
    if is_key.all() or not is_key.any():
        return "too few months with a rate"
    shuffled, random = np.tile(is_key, (PERMUTATIONS, 1)), np.random.default_rng(0)
    for pair in sorted(pairs):
        own = np.array([each[0] == pair for each in rated])
        shuffled[:, own] = random.permuted(shuffled[:, own], axis=1)
    as_high = np.count_nonzero(shuffled @ rates >= rates[is_key].sum() - 1e-9)
    key, other = rates[is_key].mean(), rates[~is_key].mean()
    return (
        f"{key / other - 1:+.0%} ({key:.1%} in {is_key.sum()} months, {other:.1%} in "
        f"{(~is_key).sum()}), p = {(as_high + 1) / (PERMUTATIONS + 1):.3f}"
    )
