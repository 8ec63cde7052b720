"""Print the seconds that the models take on copies of an analysed store: STORE COPIES."""

import sys
import time
from dataclasses import replace
from pathlib import Path

from detente.analysis.corpus import Corpus
from detente.graph.passages import read_passages
from detente.graph.snapshots import Snapshot
from detente.pipeline.analysis import PARSES_FILE
from detente.pipeline.fitting import fit_models
from detente.pipeline.knowledge import stored_knowledge
from detente.pipeline.summary import Monitor
from detente.settings import Settings


def multiplied(corpus, copies):
    """Passages, actors and pairs all grow. Texts do not, so the store's parses serve them all."""
    suffixes = [f"{copy:03}" for copy in range(copies)]

    def copied(observations):
        return [
            replace(
                seen,
                passage=seen.passage + suffix,
                source=seen.source + suffix,
                target=seen.target + suffix,
            )
            for seen in observations
            for suffix in suffixes
        ]

    return Corpus(observations=copied(corpus.observations), stances=copied(corpus.stances))


def main(store, copies):
    with Snapshot(store) as snapshot:
        corpus = Corpus.from_passages(read_passages(snapshot.store), stored_knowledge(store))
    corpus = multiplied(corpus, copies)
    start = time.perf_counter()
    fit_models(
        corpus, parses=store / PARSES_FILE, settings=Settings.from_environment(), monitor=Monitor()
    )
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
