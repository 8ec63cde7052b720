"""The choices that `build`, `relink`, `extract` and `analyze` share."""

from dataclasses import dataclass, field
from pathlib import Path

from detente.files import File
from detente.kb.base import KnowledgeBase
from detente.linking.aliases import read_aliases
from detente.models.adapter import DEFAULT, Adapter
from detente.news.screening import Screen
from detente.pipeline import knowledge
from detente.pipeline.extractor import Setup
from detente.pipeline.summary import Monitor
from detente.pipeline.workers.crew import Crew
from detente.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Options:
    aliases: File | None = None
    """A CSV of the user's own names. A store keeps it, in place of any earlier one."""
    index: str | None = field(default=None, repr=False)
    """An Elasticsearch address, to use in place of the embedded alias index."""
    model: File | None = None
    """The name of a bundled adapter, or a folder that `detente train` wrote. A store keeps it."""
    leave_out: File | None = None
    """A CSV of the words and sections that rule news out. A store keeps it."""
    workers: int | None = None
    ray: str | None = None
    """The address of a Ray cluster to work on."""
    settings: Settings = field(default_factory=Settings.from_environment)
    monitor: Monitor = field(default_factory=Monitor)

    @property
    def changes_links(self) -> bool:
        return bool(self.aliases or self.model or self.leave_out)

    def crew(self, setup: Setup) -> Crew:
        setup.index_aliases()
        return Crew(setup, workers=self.workers, ray=self.ray)

    def adapter(self, store: Path | None = None) -> Adapter:
        stored = knowledge.stored_model(store) if store else None
        return Adapter.from_disk(self.model or stored or DEFAULT)

    def setup(self, kb: KnowledgeBase, store: Path | None = None) -> Setup:
        if self.aliases:
            aliases = read_aliases(Path(self.aliases), kb)
        else:
            aliases = knowledge.stored_aliases(store, kb) if store else ()
        listed = Path(self.leave_out or knowledge.leave_out_list(store))
        return Setup(
            kb=kb,
            adapter=self.adapter(store),
            settings=self.settings,
            aliases=aliases,
            screen=Screen.from_disk(listed, least_words=self.settings.least_words),
            index=self.index,
            store=store,
        )
