"""The four stratified folds of the Portuguese headlines, and a model for each."""

from dataclasses import replace

from sklearn.model_selection import StratifiedKFold

FOLDS = 4


def split(data, fold):
    """The training data without this fold, and the fold."""
    examples = data.train["pt"]
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    kept, held_out = list(splitter.split(examples, [e.label for e in examples]))[fold]
    rest = replace(data, train=data.train | {"pt": [examples[i] for i in kept]})
    return rest, [examples[i] for i in held_out]
