"""Whether `dt:change` ranks the months of key events above the same pairs' other months.

The detector's design was chosen on `development_months.csv`, a model-labelled list of well-known
events. It shares no month of any pair with the LARN paper's list, which is the test.
"""

import csv
import datetime
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.analysis.rows import Row
from detente.analysis.change import unusual_months


def months_of(first_year, count):
    return [datetime.date(first_year + number // 12, number % 12 + 1, 1) for number in range(count)]


# The LARN paper's period, in which its authors chose the events.
MONTHS = months_of(2016, 30)


def read_key_months(data):
    return read_months(data / "nations" / "key_months.csv")


def read_months(path):
    with path.open(encoding="utf-8") as file:
        return {
            (
                tuple(sorted((row["actor1"], row["actor2"]))),
                datetime.date.fromisoformat(f"{row['month']}-01"),
            )
            for row in csv.DictReader(file)
        }


def measure(observations, relations, data):
    changes = unusual_months(observations, relations)
    volumes = Counter((seen.pair, seen.month) for seen in observations)
    key = read_key_months(data)
    tested = {pair for pair, _ in key}
    yield compare("the paper's key months", key, list(product(tested, MONTHS)), changes, volumes)

    known = read_months(Path(__file__).with_name("development_months.csv"))
    years = defaultdict(list)
    for pair, month in known:
        years[pair].append(month.year)
    grid = [
        (pair, month)
        for pair, own in years.items()
        for month in months_of(min(own), 12 * (max(own) - min(own) + 1))
    ]
    yield compare("model-labelled development months", known, grid, changes, volumes)


def compare(what, key, grid, changes, volumes):
    is_key = np.array([cell in key for cell in grid])
    change = np.array([changes.get(cell, -1) for cell in grid])
    absent = change < 0
    return Row(
        f"AUC of dt:change for {what}, {is_key.sum()} among {len(grid):,}; "
        f"the {absent.sum():,} with no value ({absent[is_key].sum()} key) rank last",
        f"{roc_auc_score(is_key, change):.3f}",
        f"volume alone {roc_auc_score(is_key, [volumes[cell] for cell in grid]):.3f}",
    )
