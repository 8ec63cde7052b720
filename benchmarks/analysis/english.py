"""The English corpus, and the models on it, each fitted when a measure first asks for it."""

from functools import cached_property

from detente.analysis.larn.fitting import fit_larn
from detente.analysis.positions.fitting import fit_positions
from detente.analysis.syntax.parsing import parse
from detente.pipeline.analysis import PARSES_FILE, read_observations
from detente.pipeline.building import build
from detente.pipeline.knowledge import stored_knowledge
from detente.settings import Settings

# All the English files but the two that came from keyword searches.
NEWS = (
    "allsides_articles",
    "china_daily_columns",
    "china_media_bbc_2022",
    "nyt_2010-2016_headlines",
    "nyt_2017-2018_abstracts",
    "reuters_2015-2016",
    "wikipedia_current_events",
)
KNOWLEDGE = "nations", "usa"


class English:
    def __init__(self, data, folder):
        self.data, self._folder = data, folder
        self._settings = Settings.from_environment()

    @cached_property
    def store(self):
        if not self._folder.exists():
            build(
                [self.data / "news" / f"{name}.jsonl.gz" for name in NEWS],
                kb=[self.data / "kb" / f"{name}.jsonl.gz" for name in KNOWLEDGE],
                store=self._folder,
                analysis=False,
            )
        return self._folder

    @cached_property
    def kb(self):
        return stored_knowledge(self.store)

    @cached_property
    def observations(self):
        return read_observations(self.store)

    @cached_property
    def parsed(self):
        return parse(self.observations, settings=self._settings, cache=self.store / PARSES_FILE)

    @cached_property
    def relations(self):
        return fit_larn(self.observations, self.parsed, settings=self._settings)

    @cached_property
    def positions(self):
        return fit_positions(self.observations)
