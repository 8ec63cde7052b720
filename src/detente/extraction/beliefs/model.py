"""Private states from documents, by one of three methods."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from detente.errors import InputError
from detente.extraction.beliefs.bayes import BayesLabeller
from detente.extraction.beliefs.names import Names
from detente.extraction.beliefs.paragraphs import Paragraph, parse_paragraphs
from detente.extraction.beliefs.reading import Reader
from detente.extraction.beliefs.rules import RuleReader
from detente.extraction.beliefs.scopes import find_scopes
from detente.extraction.beliefs.states import StateFinder
from detente.extraction.beliefs.tagged import TaggerReader
from detente.extraction.beliefs.threads import trace_thread
from detente.models.adapter import Adapter
from detente.models.linear import LinearModel
from detente.models.tagging import BUNDLED
from detente.models.tagging.runtime import Tagger
from detente.news.documents import Document
from detente.private_states import Method, PrivateState, Span
from detente.records import Extraction
from detente.settings import Settings
from detente.text import digest

LINEAR_MODELS = ("reported", "committed", "replies")

_Item = TypeVar("_Item")


def linear_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


class BeliefModel:
    def __init__(
        self, method: Method, *, folder: Path | None = None, settings: Settings, threads: int = 1
    ) -> None:
        self.method, self._settings, self._threads = method, settings, threads
        paths = [linear_path(folder or BUNDLED, name) for name in LINEAR_MODELS]
        if missing := [path for path in paths if not path.is_file()]:
            raise InputError(f"{missing[0]} is missing; name a folder that training wrote.")
        self._adapter = Adapter.from_disk(folder or BUNDLED)
        reported, committed, self._replies = map(LinearModel.from_disk, paths)
        self.labeller = BayesLabeller(reported, committed)
        weights = digest(self._adapter.digest, *(path.read_bytes() for path in paths))
        self.name = f"beliefs/{method}+{weights[:16]}"

    def reader(self, lang: str) -> Reader:
        """The tagger knows only English, so Portuguese always gets the rules."""
        return self._tagger if lang == "en" and self.method == "adapter" else RuleReader()

    def find(
        self, documents: Sequence[Document], extractions: Sequence[Extraction]
    ) -> list[list[PrivateState]]:
        """Each document's states in text order. Its extraction gives its names and stances."""
        traced = [trace_thread(document, self._replies) for document in documents]
        parsed = parse_paragraphs([document for document, _ in traced], settings=self._settings)
        states: dict[Paragraph, list[PrivateState]] = {}
        unlabelled = []
        for paragraphs, (_, replies), found in zip(parsed, traced, extractions, strict=True):
            for names, finder, felt in self._read(paragraphs, replies, found):
                states[names.paragraph] = felt
                if self.method == "bayes" and names.paragraph.lang == "en":
                    targets = (each for each in finder.candidates if each.kind != "entity")
                    unlabelled += [(finder, names.paragraph, target) for target in targets]
                else:
                    felt += finder.beliefs()
        labels = self.labeller.label([each[1:] for each in unlabelled])
        for (finder, paragraph, target), held in zip(unlabelled, labels, strict=True):
            states[paragraph] += finder.labelled(target, held)
        return [_in_order(s for each in paragraphs for s in states[each]) for paragraphs in parsed]

    def _read(
        self, paragraphs: list[Paragraph], replies: dict[str, str], found: Extraction
    ) -> Iterator[tuple[Names, StateFinder, list[PrivateState]]]:
        """Each paragraph's names and finder, with its sentiments."""
        if not paragraphs:
            return
        document = paragraphs[0].document
        mentions = _sort_into(paragraphs, ((document.span_of(m), m) for m in found.mentions))
        given = document.annotations
        annotations = _sort_into(paragraphs, ((document.in_text(a.span), a) for a in given or ()))
        all_stances = (stance for passage in found.passages for stance in passage.stances)
        stances = _sort_into(paragraphs, ((document.span_of(s.source), s) for s in all_stances))
        for each in paragraphs:
            names = Names(each, mentions[each], None if given is None else annotations[each])
            reply_to = replies.get(each.turn.post.id) if each.turn.post else None
            finder = StateFinder(names, find_scopes(names, self.reader(each.lang)), reply_to)
            yield names, finder, [*finder.stances(stances[each]), *finder.sentiments()]

    @cached_property
    def _tagger(self) -> TaggerReader:
        return TaggerReader(Tagger(self._adapter, settings=self._settings, threads=self._threads))


def _sort_into(
    paragraphs: list[Paragraph], items: Iterable[tuple[Span, _Item]]
) -> dict[Paragraph, list[_Item]]:
    """The items that lie wholly in each paragraph."""
    starts, sorted_items = [each.span.start for each in paragraphs], defaultdict(list)
    for span, item in items:
        home = paragraphs[bisect_right(starts, span.start) - 1]
        if home.span.start <= span.start < span.end <= home.span.end:
            sorted_items[home].append(item)
    return sorted_items


def _in_order(states: Iterable[PrivateState]) -> list[PrivateState]:
    """A source has one belief and one feeling about a target: the first that was found."""
    kept: dict[object, PrivateState] = {}
    for state in states:
        holder = state.source.id or state.source
        kept.setdefault((holder, state.via, state.target, state.value.is_sentiment), state)
    return sorted(kept.values(), key=lambda state: (state.target.span, len(state.via)))
