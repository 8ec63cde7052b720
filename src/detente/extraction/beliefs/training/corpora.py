"""Readers of the labelled sets in `DIR/beliefs`: PolNeAR, UDS It-Happened and Molweni."""

import json
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from xopen import xopen

from detente.errors import InputError
from detente.extraction.beliefs.acts import Message
from detente.private_states import Attribution, Span

Split = Literal["train", "dev", "test"]

_SPAN_LINE = re.compile(r"^(T\d+)\t\w+ ([\d; ]+)\t", re.MULTILINE)
_EVENT_LINE = re.compile(r"^E\d+\t(.*)", re.MULTILINE)
_JOINS_LEFT = re.compile(r"[.,;:!?%)\]/-]+|n['’]t|['’](s|m|d|re|ve|ll)?", re.IGNORECASE)
_JOINS_RIGHT = frozenset("([$/-")


class AttributedArticle(NamedTuple):
    name: str
    text: str
    attributions: list[Attribution]

    @property
    def outlet(self) -> str:
        return self.name.partition("_")[0]


class RatedSentence(NamedTuple):
    text: str
    ratings: dict[Span, float]
    """For each predicate, from -3, it surely did not happen, to 3, it surely did."""


class Chat(NamedTuple):
    messages: list[Message]
    links: set[tuple[int, int]]
    """Each reply's number, with that of a message which it answers."""


def read_polnear(data: Path, split: Split) -> list[AttributedArticle]:
    """Where several people annotated an article, the first by file name counts."""
    with tarfile.open(_find(data, f"polnear_{split}.tar.gz")) as archive:
        files = {
            Path(member.name).name: file.read().decode()
            for member in archive
            if (file := archive.extractfile(member))
        }
    articles: dict[str, AttributedArticle] = {}
    for file_name in sorted(name for name in files if name.endswith(".ann")):
        name = file_name.rpartition("_")[0]
        attributions = list(_read_brat(files[file_name]))
        articles.setdefault(name, AttributedArticle(name, files[f"{name}.txt"], attributions))
    return list(articles.values())


def read_uds(data: Path, split: Split) -> list[RatedSentence]:
    with xopen(_find(data, f"uds_{split}.jsonl*")) as lines:
        rows = [json.loads(line) for line in lines]
    sentences = []
    for row in rows:
        text, words = _rejoin(row["text"].split())
        ratings = {words[target["span1"][0]]: target["label"] for target in row["targets"]}
        sentences.append(RatedSentence(text, ratings))
    return sentences


def read_molweni(data: Path, split: Split) -> list[Chat]:
    with xopen(_find(data, f"molweni_{split}.json*")) as file:
        return [
            Chat(
                [Message(message["speaker"], message["text"]) for message in chat["edus"]],
                {(link["y"], link["x"]) for link in chat["relations"]},
            )
            for chat in json.load(file)
        ]


def _find(data: Path, pattern: str) -> Path:
    for path in sorted((data / "beliefs").glob(pattern)):
        return path
    raise InputError(f"{data} has no beliefs/{pattern}; give --data the folder that holds it.")


def _read_brat(annotations: str) -> Iterator[Attribution]:
    pieces = {
        name: [Span(*map(int, piece.split())) for piece in offsets.split(";")]
        for name, offsets in _SPAN_LINE.findall(annotations)
    }
    for event in _EVENT_LINE.findall(annotations):
        roles: dict[str, list[Span]] = defaultdict(list)
        for role, name in re.findall(r"([A-Za-z]+)\d*:(T\d+)", event):
            roles[role] += pieces.get(name, [])
        if roles["Cue"] and roles["Content"]:
            source = min(roles["Source"], default=None)
            yield Attribution(source, min(roles["Cue"]), tuple(sorted(roles["Content"])))


def _rejoin(words: list[str]) -> tuple[str, list[Span]]:
    """Text spaced as people write it, which is what the tagger will meet, and each word's place."""
    text, spans, is_joined, in_quotes = "", [], True, False
    for word in words:
        in_quotes ^= word == '"'
        if not (is_joined or _JOINS_LEFT.fullmatch(word) or (word == '"' and not in_quotes)):
            text += " "
        spans.append(Span(len(text), len(text) + len(word)))
        text += word
        is_joined = word in _JOINS_RIGHT or (word == '"' and in_quotes)
    return text, spans
