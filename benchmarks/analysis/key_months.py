"""Whether `dt:change` ranks the months of key events above the same pairs' other months."""

import csv
import datetime
from collections import Counter

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.analysis.rows import Row
from detente.analysis.change import unusual_months

# The LARN paper's period, in which its authors chose the events.
MONTHS = [datetime.date(2016 + number // 12, number % 12 + 1, 1) for number in range(30)]


def read_key_months(data):
    with (data / "nations" / "key_months.csv").open(encoding="utf-8") as file:
        return {
            (
                tuple(sorted((row["actor1"], row["actor2"]))),
                datetime.date.fromisoformat(f"{row['month']}-01"),
            )
            for row in csv.DictReader(file)
        }


def measure(observations, relations, data):
    key = read_key_months(data)
    grid = [[(pair, month) for month in MONTHS] for pair in sorted({pair for pair, _ in key})]

    def table(values, missing):
        return np.array([[values.get(cell, missing) for cell in row] for row in grid])

    is_key = table(dict.fromkeys(key, True), False)
    change = table(unusual_months(observations, relations), -1.0)
    volume = table(Counter((seen.pair, seen.month) for seen in observations), 0)
    relative = volume / np.maximum(volume.mean(axis=1, keepdims=True), 1)

    def auc(scores):
        return f"{roc_auc_score(is_key.ravel(), scores.ravel()):.3f}"

    yield Row(
        f"AUC of dt:change for {is_key.sum()} key months among {is_key.size}; "
        f"the {(change < 0).sum()} with no value ({(change[is_key] < 0).sum()} key) rank last",
        auc(change),
        f"volume alone {auc(volume)}; volume over the pair's mean {auc(relative)}",
    )
