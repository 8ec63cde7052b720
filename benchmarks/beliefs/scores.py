"""Precision, recall and F1 from counts."""


def precision_recall_f1(right, found, wanted):
    return right / max(1, found), right / max(1, wanted), 2 * right / max(1, found + wanted)
