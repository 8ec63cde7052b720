"""Token ids for a sentence with two names masked, the same in training and in use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

# Words far from both names seldom bear on the pair, and every token costs time.
_BEFORE, _BETWEEN, _AFTER = 14, 40, 20


class Context(NamedTuple):
    """The text around two names. The model never sees the names, so it cannot prejudge them."""

    before: str
    between: str
    after: str

    @classmethod
    def around(cls, text: str, first: tuple[int, int], second: tuple[int, int]) -> "Context":
        return cls(text[: first[0]], text[first[1] : second[0]], text[second[1] :])


class Encoded(NamedTuple):
    ids: tuple[int, ...]
    slots: tuple[int, int]
    """Where the first and the second name stand in `ids`."""


def batches_of_one_length(pairs: Iterable[Encoded], tokens: int) -> Iterator[list[Encoded]]:
    """The distinct pairs. Padding would cost time, and move the last digits of a score."""
    by_length = defaultdict(list)
    for pair in dict.fromkeys(pairs):
        by_length[len(pair.ids)].append(pair)
    for length, alike in by_length.items():
        size = max(1, tokens // length)
        yield from (alike[at : at + size] for at in range(0, len(alike), size))


def load_tokenizer(model_folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(model_folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # A "[SEP]" in a headline is text.
    tokenizer.encode_special_tokens = True
    return tokenizer


class Encoder:
    def __init__(self, model_folder: Path) -> None:
        self._tokenizer = load_tokenizer(model_folder)
        self._open, self._close = self._tokenizer.encode("").ids

    def token_ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def encode(self, contexts: Sequence[Context]) -> list[Encoded]:
        return [self._encode(context) for context in contexts]

    def _encode(self, context: Context) -> Encoded:
        before, between, after = map(self.token_ids, context)
        if len(between) > _BETWEEN:
            between = between[: _BETWEEN // 2] + between[-_BETWEEN // 2 :]
        head = (self._open, *before[-_BEFORE:])
        # Any id will do in a slot: the network puts its own vector there.
        ids = (*head, 0, *between, 0, *after[:_AFTER], self._close)
        return Encoded(ids, (len(head), len(head) + 1 + len(between)))
