"""`detente analyze`."""

from detente.cli.build import watched
from detente.cli.options import StoreOption
from detente.settings import DEFAULT_STORE


def analyze(store: StoreOption = DEFAULT_STORE) -> None:
    """Fit the corpus models afresh: relations, sentiment, event classes, camps and triangles."""
    from detente.pipeline import analysis

    with watched() as options:
        analysis.analyze(store, options=options)
