"""The LARN paper's change rate in key months against the others, for LARN and its baselines."""

import csv
import datetime
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.analysis.rmn import fit_rmn
from benchmarks.analysis.rows import Row
from detente.analysis.larn.results import RelationMonth, Relations
from detente.analysis.larn.trends import Weighed, monthly_weights
from detente.analysis.observations import Dyad, Observation
from detente.analysis.syntax.parsing import Parsed
from detente.settings import Settings

FIRST_MONTH, LAST_MONTH = datetime.date(2016, 1, 1), datetime.date(2018, 6, 1)
PERMUTATIONS = 9_999

PairMonth = tuple[Dyad, datetime.date]


def measure(
    observations: Sequence[Observation], parsed: Sequence[Parsed], relations: Relations, data: Path
) -> Iterator[Row]:
    keys = read_key_months(data)
    pairs = {pair for pair, _ in keys}
    rmn = fit_rmn(observations, settings=Settings.from_environment())
    frequencies = predicate_frequencies(observations, parsed, pairs)
    for name, months, papers in (
        ("LARN", relations.months, "+67%"),
        ("RMN", monthly_weights(each for each in rmn if each[0].pair in pairs), "+50%"),
        ("predicate frequency", monthly_weights(frequencies), "+12%"),
    ):
        what = f"change rate, key months against others: {name}"
        yield Row(what, compare(months, keys), f"{papers} in the paper")


def read_key_months(data: Path) -> set[PairMonth]:
    with (data / "nations" / "key_months.csv").open(encoding="utf-8") as file:
        return {
            ((min(a, b), max(a, b)), datetime.date.fromisoformat(f"{month}-01"))
            for a, b, month in list(csv.reader(file))[1:]
        }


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


def compare(months: Mapping[PairMonth, RelationMonth], keys: set[PairMonth]) -> str:
    """The test shuffles which months are key within each pair, as pairs differ in their rates."""
    pairs = {pair for pair, _ in keys}
    rated = sorted(
        (pair, month)
        for (pair, month), found in months.items()
        if pair in pairs and FIRST_MONTH <= month <= LAST_MONTH and found.change_rate is not None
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
