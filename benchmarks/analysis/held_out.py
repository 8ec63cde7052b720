"""How well the latent space predicts the passages of pairs that it was not fitted on.

Every pair is held out once. The targets are the stance model's scores, as there are no ratings.
"""

import zlib
from collections import defaultdict

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge

from benchmarks.analysis.rows import Row
from detente.analysis.positions.fitting import fit_positions

FOLDS = 5
RIDGE_PENALTY = 10


def measure(observations):
    dated = [seen for seen in observations if seen.date]
    truth = np.array([seen.sentiment for seen in dated])
    folds = np.array([zlib.crc32(" ".join(seen.pair).encode()) % FOLDS for seen in dated])
    _, passages = np.unique([seen.passage for seen in dated], return_inverse=True)
    words = CountVectorizer(min_df=2).fit_transform(seen.text for seen in dated)
    guesses = defaultdict(lambda: np.empty(len(dated)))
    for fold in range(FOLDS):
        test = np.flatnonzero(folds == fold)
        # One sentence may count both for two leaders and for their countries.
        train = np.flatnonzero(~np.isin(passages, passages[test]))
        known, unknown = ([dated[row] for row in rows] for rows in (train, test))
        for name, options in {"positions": {}, "intercepts alone": {"spread": 0}}.items():
            fitted = fit_positions(known, **options)
            guesses[name][test] = [
                fitted.expected(seen.source, seen.target, seen.month) for seen in unknown
            ]
        guesses["overall mean"][test] = truth[train].mean()
        regression = Ridge(RIDGE_PENALTY).fit(words[train], truth[train])
        guesses["text regression, which reads the passage,"][test] = regression.predict(words[test])
    errors = {name: f"{np.mean((guess - truth) ** 2):.3f}" for name, guess in guesses.items()}
    yield Row(
        f"squared error on held-out pairs, {len(dated):,} scores in {FOLDS} folds",
        errors.pop("positions"),
        "; ".join(f"{name} {error}" for name, error in errors.items()),
    )
