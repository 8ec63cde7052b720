"""Turning the model's odds into honest confidences, and choosing what is sure enough to store."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from detente.errors import InputError
from detente.extraction.stance.model import StanceModel
from detente.extraction.training.labelled import Example, training_pairs
from detente.models.adapter import Calibration

PRECISION = 0.9
"""What the stances above the threshold must reach on validation data."""

# However precise the rest, a stance with worse odds than three to one is never stored.
_LEAST_THRESHOLD = 0.75


def calibrate(
    model: StanceModel, examples: list[Example], lang: str, *, otherwise: Calibration | None = None
) -> Calibration:
    """`otherwise` stands where the model is always right or always wrong, so nothing fits."""
    contexts, labels = zip(*training_pairs(examples), strict=True)
    judged = zip(model.judge(contexts, lang), labels, strict=True)
    # Only pairs read as a stance can be stored, so the fit is spent on those.
    stances = [(j.log_odds, j.label is label) for j, label in judged if not j.is_neutral]
    if len({is_right for _, is_right in stances}) < 2:
        if otherwise:
            return otherwise
        raise InputError(f"There are too few {lang} validation rows to calibrate the model on.")
    odds, right = np.array([[odds] for odds, _ in stances]), [is_right for _, is_right in stances]
    scaling = LogisticRegression().fit(odds, right)
    return Calibration(
        slope=round(float(scaling.coef_[0, 0]), 4),
        intercept=round(float(scaling.intercept_[0]), 4),
        threshold=round(choose_threshold(scaling.predict_proba(odds)[:, 1], right), 3),
    )


def choose_threshold(confidences: Sequence[float], right: Sequence[bool]) -> float:
    """The lowest confidence down to which the stances are still precise enough."""
    order = np.argsort(confidences)[::-1]
    precision = np.cumsum(np.array(right)[order]) / np.arange(1, len(order) + 1)
    (enough,) = np.nonzero(precision >= PRECISION)
    lowest = float(confidences[order[enough[-1]]]) if len(enough) else PRECISION
    return max(lowest, _LEAST_THRESHOLD)
