"""Attributions and ratings from the tagger, in English."""

from collections.abc import Iterator
from itertools import chain, groupby

import numpy as np
from numpy.typing import NDArray

from detente.extraction.beliefs.paragraphs import Paragraph
from detente.extraction.beliefs.reading import Reading
from detente.models.tagging.runtime import Tagger, Tags
from detente.models.tagging.windows import Role
from detente.private_states import Attribution, Span

# Both were chosen on PolNeAR's development split.
_LEAST_CONFIDENCE = 0.2
_LEAST_POINTING = 0.2
_NOWHERE = [0]


class TaggerReader:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

    def read(self, paragraph: Paragraph, pieces: tuple[Span, ...]) -> Reading:
        attributions: list[Attribution] = []
        ratings: dict[int, float] = {}
        for piece in pieces:
            for tags in self._tagger.tag(piece.of(paragraph.text)):
                spans = [Span(*span).moved(piece.start) for span in tags.window.spans]
                attributions += decode(tags, spans, paragraph.text)
                for span, rating in zip(spans[1:-1], tags.factuality[1:-1], strict=True):
                    for token in paragraph.tokens_in(Span(span.end - 1, span.end)):
                        ratings.setdefault(token.i, float(np.clip(rating, -3, 3)))
        return Reading(attributions, ratings)


def decode(tags: Tags, spans: list[Span], text: str) -> Iterator[Attribution]:
    """Give each cue the content that points at it, and the source that it points at."""
    roles = tags.roles.argmax(axis=1)
    roles[[0, -1]] = Role.NONE
    cues = _runs(roles == Role.CUE, tags)
    owners = np.array([tags.cues[:, run].sum(axis=1) for run in (*cues, _NOWHERE)]).argmax(axis=0)

    def span_of(run: list[int]) -> Span:
        start, end = spans[run[0]].start, spans[run[-1]].end
        return Span(start + text[start].isspace(), end)

    for number, cue in enumerate(cues):
        pieces = _runs((roles == Role.CONTENT) & (owners == number), tags)
        pieces = [run for run in pieces if any(map(str.isalnum, span_of(run).of(text)))]
        if not pieces:
            continue
        source, share = _source_of(cue, roles, tags)
        claim = (tags.roles[:, Role.CONTENT] * tags.cues[:, cue].sum(axis=1))[list(chain(*pieces))]
        if tags.roles[cue, Role.CUE].max() * claim.max() * share >= _LEAST_CONFIDENCE:
            named = None if source == _NOWHERE else span_of(source)
            yield Attribution(named, span_of(cue), tuple(map(span_of, pieces)))


def _source_of(cue: list[int], roles: NDArray[np.intp], tags: Tags) -> tuple[list[int], float]:
    """The run that the cue points at most, even if it was not tagged, and its share."""
    pointing = tags.sources[cue].mean(axis=0)
    is_source = (roles == Role.SOURCE) | ((pointing > _LEAST_POINTING) & (roles != Role.CUE))
    is_source[[0, -1]] = False
    best = max((*_runs(is_source, tags), _NOWHERE), key=lambda run: pointing[run].sum())
    return best, float(pointing[best].sum())


def _runs(is_chosen: NDArray[np.bool_], tags: Tags) -> list[list[int]]:
    """Unbroken runs of the chosen tokens, cut again wherever the tagger sees a new one open."""
    numbers = np.cumsum(~is_chosen | (tags.openings > 0.5))
    chosen = np.flatnonzero(is_chosen).tolist()
    return [list(run) for _, run in groupby(chosen, key=numbers.__getitem__)]
