"""How pure the event classes are against PLOVER's labels, beside LDA and the CAMEO dictionary.

The models are fitted on the news and never see a label. Each labelled sentence then takes the
class of its path; those that get none count as one more class.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import LatentDirichletAllocation

from benchmarks.analysis.cameo import Cameo
from benchmarks.analysis.rows import Row
from detente.analysis.events.fitting import CLASSES, fit_event_classes
from detente.analysis.events.table import EventTable, select_events, tabulate
from detente.analysis.events.topics import fit_topics, guess_classes
from detente.analysis.observations import Observation
from detente.analysis.syntax.parsing import Parsed, parse
from detente.settings import Settings

_MARKED = re.compile(r"<([st])>(.*?)</\1>")


def measure(
    observations: Sequence[Observation], parsed: Sequence[Parsed], data: Path, split: str = "test"
) -> Iterator[Row]:
    sentences, labels = read_labelled(data / "events" / f"plv_{split}.tsv")
    said = parse(sentences, settings=Settings.from_environment(), least_passages=1)
    codings = {
        name: [each.path and look_up(each.path.text, dictionary) for each in said]
        for name, dictionary in dictionaries(observations, parsed)
    }
    cameo = Cameo(data / "events" / "CAMEO.verbpatterns.txt")
    codings["the CAMEO dictionary"] = [
        each.path and cameo.code(sentence.text, *each.path)
        for sentence, each in zip(sentences, said, strict=True)
    ]
    for name, classes in codings.items():
        shuffled = np.random.default_rng(0).permutation(np.array(classes, dtype=object))
        coded = sum(each is not None for each in classes) / len(classes)
        figure = f"{purity(classes, labels):.3f} ({coded:.0%} of {len(labels):,} coded)"
        yield Row(f"purity of events: {name}", figure, f"{purity(shuffled, labels):.3f} shuffled")


def dictionaries(
    observations: Sequence[Observation], parsed: Sequence[Parsed]
) -> Iterator[tuple[str, dict[str, int]]]:
    """Each model's class for each English path."""
    for name, smooth in (("smoothed over time", True), ("not smoothed", False)):
        found = fit_event_classes(observations, parsed, smooth=smooth).dictionary
        yield name, {path: number for (lang, path), number in found.items() if lang == "en"}
    # Ours start from clusters of word vectors, and LDA does not: these two part the credit.
    table = tabulate(select_events(observations, parsed)["en"])
    guess = np.random.default_rng(0).dirichlet(np.ones(CLASSES), size=len(table.path_of))
    topics = fit_topics(table, guess, smooth=True)
    yield "smoothed, from a random start", _likeliest(table, topics.paths * topics.shares)
    _, first_use = np.unique(table.path_of, return_index=True)
    yield "word vectors alone", _likeliest(table, guess_classes(table, "en", CLASSES)[first_use])
    counts = csr_array((np.ones(len(table.path_of)), (table.context_of, table.path_of)))
    lda = LatentDirichletAllocation(CLASSES, random_state=0).fit(counts)
    yield "LDA", _likeliest(table, lda.components_.T)


def look_up(path: str, dictionary: Mapping[str, int]) -> int | None:
    """The class of the path or, if the news never had it, of its longest known beginning."""
    while path and path not in dictionary:
        path = path.rpartition(" ")[0]
    return dictionary.get(path)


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


def _likeliest(table: EventTable, odds: np.ndarray) -> dict[str, int]:
    return {path.text: int(row.argmax()) for path, row in zip(table.paths, odds, strict=True)}
