"""How well the stance model labels pairs whose names are given."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import f1_score

from detente.extraction.stance.model import Judgement, StanceModel
from detente.extraction.training.labelled import Example, swap_roles
from detente.models.adapter import Calibration, Label
from detente.models.encoding import Context

TYPE_F1 = "stance type, macro-F1"

_BINS = 10
_DIRECTED = [label.name.lower() for label in Label if label is not Label.OTHER]
TYPES = {
    "other": "other",
    "mutual_agreement": "support",
    "mutual_opposition": "opposition",
    **{label: "support" if "supports" in label else "opposition" for label in _DIRECTED},
}


def judge_examples(
    model: StanceModel, examples: Sequence[Example], lang: str
) -> list[Judgement | None]:
    """None for a row whose names are not in its text."""
    contexts = [Context.around(e.text, *spans) for e in examples if (spans := e.spans)]
    judgements = iter(model.judge(contexts, lang, direct_all=True))
    return [next(judgements) if example.spans else None for example in examples]


def predicted_label(example: Example, judgement: Judgement | None) -> str:
    label = (judgement.label if judgement else Label.OTHER).name.lower()
    return swap_roles(label) if example.swapped else label


def score_stances(
    examples: Sequence[Example], judgements: Sequence[Judgement | None]
) -> dict[str, float]:
    """Each figure that the rows' labels allow."""
    rows = [(e, j) for e, j in zip(examples, judgements, strict=True) if e.label in TYPES]
    labels = [(e.label, predicted_label(e, j)) for e, j in rows]
    outcomes = {
        TYPE_F1: [(TYPES[gold], TYPES[found]) for gold, found in labels],
        "five classes, macro-F1": [pair for pair in labels if "mutual" not in pair[0]],
    }
    figures = {
        name: float(f1_score(*zip(*pairs, strict=True), average="macro"))
        for name, pairs in outcomes.items()
        if pairs
    }
    directed = [(e, j) for e, j in rows if e.label in _DIRECTED]
    gold = [e.label.startswith("ent2") != e.swapped for e, _ in directed]
    ways = {
        "direction, F1 of the reverse class": [bool(j and j.is_reversed) for _, j in directed],
        "the same for the rules alone": [bool(j and j.rules_reverse) for _, j in directed],
        "the same for the model alone": [bool(j and j.network_reverses) for _, j in directed],
    }
    if any(gold):
        figures |= {name: float(f1_score(gold, found)) for name, found in ways.items()}
    return figures


def confidences(
    examples: Sequence[Example], judgements: Sequence[Judgement | None], calibration: Calibration
) -> list[tuple[float, bool]]:
    """For each pair that is read as a stance, stored or not: its confidence, and if it is right."""
    return [
        (judgement.confidence(calibration), judgement.label is example.target)
        for example, judgement in zip(examples, judgements, strict=True)
        if judgement and not judgement.is_neutral and example.target is not None
    ]


def calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """The mean gap between confidence and the share that is right, over bins of equal width."""
    sure, right = np.array(judged).T
    bins = np.minimum(sure * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, sure - right)).sum() / len(judged))
