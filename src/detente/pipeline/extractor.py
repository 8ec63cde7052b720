"""The two passes over a chunk of articles. Each is a pure function of the chunk."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Self

import orjson

from detente.extraction.mentions.finder import find_mentions
from detente.extraction.mentions.gazetteer import Gazetteer
from detente.extraction.mentions.sentences import Sentence, scan_article
from detente.extraction.mentions.sightings import full_names, place_names
from detente.extraction.stance.model import StanceModel
from detente.extraction.stance.passages import count_actors, read_passages
from detente.kb.base import KnowledgeBase
from detente.kb.index import AliasIndex, open_index
from detente.linking.aliases import UserAlias
from detente.linking.census import Census
from detente.linking.linker import Linker
from detente.models.adapter import Adapter
from detente.models.devices import CPU, chosen_device
from detente.models.spacy_pipelines import load_pipeline, pipeline_name
from detente.news.screening import Screen
from detente.records import LANGUAGES, Article, Extraction, Mention, Run
from detente.settings import Settings
from detente.text import digest

Linked = list[tuple[Sentence, list[Mention]]]


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All that a worker needs to make an `Extractor`."""

    kb: KnowledgeBase
    adapter: Adapter
    settings: Settings
    aliases: tuple[UserAlias, ...] = ()
    screen: Screen = field(default_factory=Screen)
    census: Census = field(default_factory=Census)
    index: str | None = field(default=None, repr=False)
    store: Path | None = None

    def index_aliases(self) -> None:
        """Fill the search server now, so that it fails early and workers find it ready."""
        if self.index:
            self._open_index()

    def gazetteer(self, lang: str) -> Gazetteer:
        return Gazetteer(self.kb, lang, [alias.name for alias in self.aliases])

    def linker(self) -> Linker:
        return Linker(self.kb, self._open_index(), census=self.census, aliases=self.aliases)

    def _open_index(self) -> AliasIndex:
        return open_index(self.kb, address=self.index, settings=self.settings, store=self.store)

    def run(self) -> Run:
        choices = {
            "version": version("detente"),
            "aliases": digest(*self.aliases),
            "leave_out": digest(*self.screen.entries),
            "least_words": self.screen.least_words,
            "int8": chosen_device(self.settings) == CPU,
            "calibrations": dict(self.adapter.calibrations),
            "spacy": [Path(pipeline_name(lang, settings=self.settings)).name for lang in LANGUAGES],
            "max_sentence_characters": self.settings.max_sentence_characters,
            "max_actors_per_sentence": self.settings.max_actors_per_sentence,
        }
        parts = {
            "model": f"{self.adapter.base}+{self.adapter.digest}",
            "knowledge_base": self.kb.digest,
            "settings": orjson.dumps(choices, option=orjson.OPT_SORT_KEYS).decode(),
        }
        return Run(id=digest(*parts.values()), **parts)


@dataclass
class Survey:
    """What the first pass learns of some articles, each known by its place, without any model."""

    candidates: list[int] = field(default_factory=list)
    """Those in which some sentence may name two actors."""
    sightings: list[tuple[int, str]] = field(default_factory=list)
    """What they add to the `Census`."""
    left_out: int = 0
    long_sentences: int = 0


class Extractor:
    def __init__(self, setup: Setup, *, threads: int = 1) -> None:
        self._setup, self._threads = setup, threads
        self._gazetteer = functools.cache(setup.gazetteer)
        self._linker = setup.linker()

    def counting_on(self, census: Census) -> Self:
        self._linker.count_on(census)
        return self

    def load(self, lang: str) -> None:
        """Load now what would otherwise be loaded at first need."""
        self._gazetteer(lang)
        load_pipeline(lang, settings=self._setup.settings)
        _ = self._model

    def survey(self, articles: Sequence[Article]) -> Survey:
        survey, names = Survey(), defaultdict(list)
        for place, article in enumerate(articles):
            if self._setup.screen.leaves_out(article):
                survey.left_out += 1
                continue
            sentences = self._scan(article)
            survey.long_sentences += sum([sentence.is_too_long for sentence in sentences])
            if named := [sentence for sentence in sentences if sentence.hits]:
                if any(sentence.may_hold_pair for sentence in named):
                    survey.candidates.append(place)
                found = full_names(named, article.lang), place_names(named, article.lang)
                names[article.lang].append((place, *found))
        for lang, found_in in names.items():
            distinct = {name for _, full, _ in found_in for name in full}
            self._linker.prepare(distinct, lang)
            subjects = {name: self._linker.subject(name, lang) for name in distinct}
            for place, full, places in found_in:
                seen = places.union(filter(None, map(subjects.get, full)))
                survey.sightings += ((place, subject) for subject in seen)
        return survey

    def link(self, articles: Sequence[Article], *, everywhere: bool = False) -> list[Linked]:
        """Each sentence's mentions; only `everywhere` looks in those with no known name."""
        linked: list[Linked] = [[] for _ in articles]
        for lang, members in _by_language(articles).items():
            wanted = {
                i: [
                    s
                    for s in self._scan(articles[i])
                    if s.hits or (everywhere and not s.is_too_long)
                ]
                for i in members
            }
            sentences = list(itertools.chain.from_iterable(wanted.values()))
            found = find_mentions(sentences, lang, settings=self._setup.settings)
            self._linker.prepare((mention.text for group in found for mention in group), lang)
            groups = iter(found)
            for i, own in wanted.items():
                unlinked = [next(groups) for _ in own]
                mentions = iter(self._linker.link(articles[i], [m for g in unlinked for m in g]))
                linked[i] = [
                    (sentence, [next(mentions) for _ in group])
                    for sentence, group in zip(own, unlinked, strict=True)
                ]
        return linked

    def extract(self, articles: Sequence[Article], *, everywhere: bool = False) -> list[Extraction]:
        linked = self.link(articles, everywhere=everywhere)
        passages = defaultdict(list)
        for lang, members in _by_language(articles).items():
            crowded = [
                (i, (sentence, mentions))
                for i in members
                for sentence, mentions in linked[i]
                if sentence.may_hold_pair and count_actors(mentions) > 1
                if not self._setup.screen.leaves_out(articles[i])
            ]
            if not crowded:
                continue
            owners, sentences = zip(*crowded, strict=True)
            found = read_passages(
                sentences,
                lang,
                kb=self._setup.kb,
                model=self._model,
                calibration=self._setup.adapter.calibrations[lang],
                settings=self._setup.settings,
            )
            for owner, passage in zip(owners, found, strict=True):
                passages[owner].append(passage)
        return [
            Extraction(
                article=article,
                mentions=tuple(mention for _, group in linked[i] for mention in group),
                passages=tuple(passages[i]),
            )
            for i, article in enumerate(articles)
        ]

    @functools.cached_property
    def _model(self) -> StanceModel:
        setup = self._setup
        return StanceModel(setup.adapter, settings=setup.settings, threads=self._threads)

    def _scan(self, article: Article) -> list[Sentence]:
        longest = self._setup.settings.max_sentence_characters
        return scan_article(article, self._gazetteer(article.lang), longest=longest)


def _by_language(articles: Sequence[Article]) -> dict[str, list[int]]:
    members = defaultdict(list)
    for i, article in enumerate(articles):
        members[article.lang].append(i)
    return members
