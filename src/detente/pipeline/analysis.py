"""Fitting the corpus models on a store's passages, and writing their results into its graph."""

from pathlib import Path

from detente.analysis.corpus import Corpus
from detente.analysis.observations import Observation
from detente.files import File
from detente.graph.passages import read_passages
from detente.graph.snapshots import Snapshot
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.pipeline import knowledge
from detente.pipeline.options import Options
from detente.pipeline.results.writing import describe_analysis, describe_results
from detente.pipeline.summary import Monitor
from detente.settings import DEFAULT_STORE, Settings

PARSES_FILE = "parses.jsonl.gz"


def analyze(store: File = DEFAULT_STORE, *, options: Options | None = None) -> None:
    """Fit every model afresh, and put the results in the place of the earlier ones."""
    options = options or Options()
    with GraphWriter(Path(store)) as graph:
        _refit(graph, knowledge.current(graph.directory), options.settings, options.monitor)


def analyze_graph(
    graph: GraphWriter, kb: KnowledgeBase, *, settings: Settings, monitor: Monitor
) -> None:
    """The same, unless the passages, knowledge base and version are those of the last fit."""
    if graph.analysis() != describe_analysis(graph.count_passages(), kb):
        _refit(graph, kb, settings, monitor)


def forget_parses(store: Path) -> None:
    """They hold the words of passages that may be gone."""
    (store / PARSES_FILE).unlink(missing_ok=True)


def read_observations(store: Path) -> list[Observation]:
    """What the models would be fitted on, from the latest snapshot. It takes no lock."""
    with Snapshot(store) as snapshot:
        passages = read_passages(snapshot.store)
        return Corpus.from_passages(passages, knowledge.current(store)).observations


def _refit(graph: GraphWriter, kb: KnowledgeBase, settings: Settings, monitor: Monitor) -> None:
    from detente.pipeline.fitting import fit_models  # It loads SciPy.

    monitor.advance("Reading passages", 0)
    corpus = Corpus.from_passages(graph.passages(), kb)
    parses = graph.directory / PARSES_FILE
    findings = fit_models(corpus, parses=parses, settings=settings, monitor=monitor)
    monitor.advance("Storing results", 0)
    graph.replace_results(
        describe_analysis(graph.count_passages(), kb), describe_results(corpus, findings, kb)
    )
    graph.publish()
