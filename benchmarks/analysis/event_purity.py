"""How pure the event classes are against PLOVER's labels, beside LDA and the CAMEO dictionary.

The models are fitted on the news and never see a label. Each labelled sentence then takes the
class of its path; those that get none count as one more class. There is a figure for each seed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import LatentDirichletAllocation

from benchmarks.analysis.cameo import Cameo
from benchmarks.analysis.rows import Row
from detente.analysis.events.fitting import CLASSES
from detente.analysis.events.table import EventTable, select_events, tabulate
from detente.analysis.events.topics import fit_topics, guess_classes
from detente.analysis.observations import Observation
from detente.analysis.syntax.parsing import Parsed, parse
from detente.analysis.syntax.paths import VerbPath
from detente.settings import Settings

SEEDS = range(3)

_MARKED = re.compile(r"<([st])>(.*?)</\1>")


def measure(
    observations: Sequence[Observation], parsed: Sequence[Parsed], data: Path, split: str = "test"
) -> Iterator[Row]:
    sentences, labels = read_labelled(data / "events" / f"plv_{split}.tsv")
    said = parse(sentences, settings=Settings.from_environment(), least_passages=1)
    table = tabulate(select_events(observations, parsed)["en"])
    codings = defaultdict(list)
    for seed in SEEDS:
        for name, odds in fit_all(table, seed):
            found = {path: row.argmax() for path, row in zip(table.paths, odds, strict=True)}
            codings[name].append([each.path and look_up(each.path, found) for each in said])
    cameo = Cameo(data / "events" / "CAMEO.verbpatterns.txt")
    codings["the CAMEO dictionary"].append(
        [
            each.path and cameo.code(sentence.text, *each.path)
            for sentence, each in zip(sentences, said, strict=True)
        ]
    )
    for name, runs in codings.items():
        shuffled = np.random.default_rng(0).permutation(np.array(runs[0], dtype=object))
        coded = sum(each is not None for each in runs[0]) / len(labels)
        figures = ", ".join(f"{purity(classes, labels):.3f}" for classes in runs)
        yield Row(
            f"purity of events: {name}",
            f"{figures} ({coded:.0%} of {len(labels):,} coded)",
            f"{purity(shuffled, labels):.3f} shuffled",
        )


def fit_all(table: EventTable, seed: int) -> Iterator[tuple[str, np.ndarray]]:
    """Each model's odds of each class for each path."""
    guess = guess_classes(table, "en", CLASSES, seed=seed)
    # Ours lean on word vectors and LDA does not, so two more rows part the credit.
    random = np.random.default_rng(seed).dirichlet(np.ones(CLASSES), size=len(table.paths))
    for name, start, smooth in (
        ("smoothed over time", guess, True),
        ("not smoothed", guess, False),
        ("smoothed, from a random guess", random, True),
    ):
        topics = fit_topics(table, start, smooth=smooth)
        yield name, topics.paths * topics.shares
    yield "the guess from words and tone alone", guess
    counts = csr_array((np.ones(len(table.path_of)), (table.context_of, table.path_of)))
    yield "LDA", LatentDirichletAllocation(CLASSES, random_state=seed).fit(counts).components_.T


def look_up(path: VerbPath, classes: Mapping[VerbPath, int]) -> int | None:
    """The class of the path or, if the news seldom had it, of its outline or its bare verb."""
    forms = path, path.outline, VerbPath(path.verb, path.verb)
    return next((classes[form] for form in forms if form in classes), None)


def purity(classes: Sequence[Hashable], labels: Sequence[str]) -> float:
    """The share of sentences whose label is the commonest in their class."""
    largest: dict[Hashable, int] = {}
    for (group, _), count in Counter(zip(classes, labels, strict=True)).most_common():
        largest.setdefault(group, count)
    return sum(largest.values()) / len(labels)


def read_labelled(path: Path) -> tuple[list[Observation], list[str]]:
    """The sentences in which a source and a target are marked, and their PLOVER classes."""
    sentences, labels = [], []
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        marked, label, _ = line.split("\t")
        spans = {}
        while found := _MARKED.search(marked):
            spans.setdefault(found[1], (found.start(), found.start() + len(found[2])))
            marked = marked[: found.start()] + found[2] + marked[found.end() :]
        if len(spans) == 2:
            labels.append(label)
            sentences.append(
                Observation(
                    passage=str(len(labels)),
                    text=marked,
                    lang="en",
                    source="source",
                    target="target",
                    source_span=spans["s"],
                    target_span=spans["t"],
                    sentiment=0.0,
                )
            )
    return sentences, labels
