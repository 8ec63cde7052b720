"""Text as the tagger reads it, a paragraph at a time, the same in training and in use."""

import re
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from detente.models.encoding import load_tokenizer

_MOST_TOKENS = 160
_LINE = re.compile(r"\S[^\n]*")
_SENTENCE_END = re.compile(r"[^\W_]{3}[.!?][\"”’']?\s")


class Role(IntEnum):
    """What a token is to an attribution."""

    NONE = 0
    SOURCE = 1
    CUE = 2
    CONTENT = 3


class Window(NamedTuple):
    ids: list[int]
    spans: list[tuple[int, int]]
    """Where each token lies in the text. The first and last tokens are marks, and lie nowhere."""

    def tokens_in(self, start: int, end: int) -> list[int]:
        return [i for i, (left, right) in enumerate(self.spans) if left < end and start < right]


class Windower:
    def __init__(self, model_folder: Path) -> None:
        self._tokenizer = load_tokenizer(model_folder)
        self._open, self._close = self._tokenizer.encode("").ids

    def windows(self, text: str) -> Iterator[Window]:
        """One for each line; a long line is cut where a sentence seems to end."""
        for line in _LINE.finditer(text):
            tokens = self._tokenizer.encode(line[0], add_special_tokens=False)
            ids = tokens.ids
            spans = [(line.start() + left, line.start() + right) for left, right in tokens.offsets]
            ends = {line.start() + end.end() - 1 for end in _SENTENCE_END.finditer(line[0])}
            first = 0
            while first < len(ids):
                last = min(first + _MOST_TOKENS, len(ids))
                if last < len(ids):
                    last = next(
                        (i for i in range(last, first, -1) if spans[i - 1][1] in ends), last
                    )
                yield Window(
                    [self._open, *ids[first:last], self._close],
                    [(0, 0), *spans[first:last], (0, 0)],
                )
                first = last
