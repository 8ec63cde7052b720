"""The knowledge base, the user's lists and the choice of model, as a store keeps them."""

from pathlib import Path

from detente.files import replacing
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.kb.starter import starter_records
from detente.linking.aliases import UserAlias, read_aliases, write_aliases
from detente.news.screening import BUNDLED_LIST, Screen
from detente.pipeline.extractor import Setup

_KB_FILE = "kb.jsonl.gz"
_ALIAS_FILE = "aliases.csv"
_MODEL_FILE = "model.txt"
_LEAVE_OUT_FILE = "leave-out.csv"


def stored_knowledge(store: Path) -> KnowledgeBase | None:
    path = store / _KB_FILE
    return KnowledgeBase.from_disk(path) if path.exists() else None


def stored_aliases(store: Path, kb: KnowledgeBase) -> tuple[UserAlias, ...]:
    path = store / _ALIAS_FILE
    return read_aliases(path, kb) if path.exists() else ()


def stored_model(store: Path) -> str | None:
    path = store / _MODEL_FILE
    return path.read_text(encoding="utf-8") if path.exists() else None


def leave_out_list(store: Path | None) -> Path:
    own = store and store / _LEAVE_OUT_FILE
    return own if own and own.exists() else BUNDLED_LIST


def starter_knowledge() -> KnowledgeBase:
    return KnowledgeBase.from_records(starter_records())


def add_knowledge(store: Path, kb: KnowledgeBase) -> None:
    """Add to the store's knowledge base, creating the store if need be."""
    with GraphWriter(store, create=True) as graph:
        whole = current(store, kb)
        _keep_file(graph, whole)
        graph.set_knowledge_base(whole)
        graph.publish()


def current(store: Path, given: KnowledgeBase | None = None) -> KnowledgeBase:
    """The store's knowledge with what was given laid over it, or else the starter's."""
    stored = stored_knowledge(store)
    if stored and given:
        return stored.updated(given)
    return stored or given or starter_knowledge()


def _keep_file(graph: GraphWriter, kb: KnowledgeBase) -> None:
    if not graph.holds(kb):
        kb.to_disk(graph.directory / _KB_FILE)


def keep_setup(graph: GraphWriter, setup: Setup) -> None:
    """Its files only; the graph's facts take far longer."""
    _keep_file(graph, setup.kb)
    with replacing(graph.directory / _ALIAS_FILE) as draft:
        write_aliases(draft, setup.aliases)
    with replacing(graph.directory / _MODEL_FILE) as draft:
        draft.write_text(setup.adapter.name, encoding="utf-8")
    own = graph.directory / _LEAVE_OUT_FILE
    # Users edit it, so it is left as it is unless another was given.
    if not own.exists() or Screen.from_disk(own, least_words=0).entries != setup.screen.entries:
        with replacing(own) as draft:
            setup.screen.to_disk(draft)
