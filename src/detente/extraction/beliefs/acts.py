"""The dialogue-act features of each message in a conversation, after Wang et al. (2011)."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

REACH = 10
"""How many messages back a reply or a likeness is looked for."""

_WORD = re.compile(r"\w[\w'’-]{2,}")
_ADDRESS = re.compile(r"https?://|www\.|\bURL\b")


class Message(NamedTuple):
    author: str
    text: str


class Act(NamedTuple):
    """Each is coarse, since the models count values."""

    is_initiator: bool
    """By whoever began the conversation."""
    position: int
    """In quarters of the way through."""
    likest: int
    """How far back the most similar message is; 0 if none shares a word."""
    questions: int
    exclamations: int
    addresses: int
    author_share: int
    """In quarters of all messages."""

    def features(self, prefix: str = "") -> list[str]:
        return [f"{prefix}{name}={value}" for name, value in self._asdict().items()]


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def likeness(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / max(1, len(first | second))


def dialogue_acts(messages: Sequence[Message]) -> list[Act]:
    words = [words_of(message.text) for message in messages]
    written = Counter(message.author for message in messages)
    acts = []
    for i, (author, text) in enumerate(messages):
        likenesses = [0, *(likeness(words[i], words[i - n]) for n in range(1, min(i, REACH) + 1))]
        acts.append(
            Act(
                is_initiator=author == messages[0].author,
                position=4 * i // len(messages),
                likest=likenesses.index(max(likenesses)),
                questions=min(2, text.count("?")),
                exclamations=min(2, text.count("!")),
                addresses=min(2, len(_ADDRESS.findall(text))),
                author_share=4 * written[author] // len(messages),
            )
        )
    return acts
