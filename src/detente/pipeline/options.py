"""The choices that `build`, `relink`, `extract` and `analyze` share."""

from dataclasses import dataclass, field
from pathlib import Path

from detente.files import File
from detente.kb.base import KnowledgeBase
from detente.linking.aliases import read_aliases
from detente.models.adapter import DEFAULT, Adapter
from detente.pipeline import knowledge
from detente.pipeline.extractor import Setup
from detente.pipeline.summary import Monitor
from detente.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Options:
    aliases: File | None = None
    """A CSV of the user's own names. A store keeps it, in place of any earlier one."""
    index: str | None = field(default=None, repr=False)
    """An Elasticsearch address, to use in place of the embedded alias index."""
    model: File | None = None
    """The name of a bundled adapter, or a folder that `detente train` wrote. A store keeps it."""
    workers: int | None = None
    settings: Settings = field(default_factory=Settings.from_environment)
    monitor: Monitor = field(default_factory=Monitor)

    def adapter(self, store: Path | None = None) -> Adapter:
        stored = knowledge.stored_model(store) if store else None
        return Adapter.from_disk(self.model or stored or DEFAULT)

    def setup(self, kb: KnowledgeBase, store: Path | None = None) -> Setup:
        if self.aliases:
            aliases = read_aliases(Path(self.aliases), kb)
        else:
            aliases = knowledge.stored_aliases(store, kb) if store else ()
        return Setup(
            kb=kb,
            adapter=self.adapter(store),
            settings=self.settings,
            aliases=aliases,
            index=self.index,
            store=store,
        )
