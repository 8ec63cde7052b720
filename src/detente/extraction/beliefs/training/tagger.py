"""Training the tagger on PolNeAR's attributions and UDS's ratings at once."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from detente.extraction.beliefs.training.corpora import read_polnear, read_uds
from detente.extraction.training.fitting import descend
from detente.models.adapter import Adapter
from detente.models.hub import TAGGER_BASE, fetch_base_model
from detente.models.tagging.network import Outputs, TaggerNetwork
from detente.models.tagging.windows import Role, Window, Windower
from detente.private_states import Attribution, Span
from detente.settings import Settings

# Each round sees a quarter of the paragraphs and half of the sentences.
_ROUNDS, _PARAGRAPH_PARTS, _SENTENCE_PARTS = 4, 4, 2
_TOKENS_PER_BATCH = 384
_LEARNING_RATE = 8e-4
_POINTER_WEIGHT, _RATING_WEIGHT = 0.5, 0.3
_IMPOSSIBLE = -1e4


class _Lesson(NamedTuple):
    """A window with what is known of it, which is one of these two."""

    window: Window
    attributions: Sequence[Attribution] = ()
    ratings: dict[Span, float] | None = None


def train_tagger(
    data: Path, out: Path, *, settings: Settings, report: Callable[[str], None]
) -> Adapter:
    base_folder = fetch_base_model(TAGGER_BASE, settings=settings)
    windower = Windower(base_folder)
    paragraphs = [
        _Lesson(window, article.attributions)
        for article in read_polnear(data, "train")
        for window in windower.windows(article.text)
    ]
    sentences = [
        _Lesson(window, ratings=sentence.ratings)
        for sentence in read_uds(data, "train")
        for window in windower.windows(sentence.text)
        if any(window.tokens_in(*span) for span in sentence.ratings)
    ]
    rng = random.Random(0)
    shares = _shares(paragraphs, _PARAGRAPH_PARTS, rng), _shares(sentences, _SENTENCE_PARTS, rng)
    plan = [[batch for share in shares for batch in next(share)] for _ in range(_ROUNDS)]
    for batches in plan:
        rng.shuffle(batches)
    torch.manual_seed(0)
    network = TaggerNetwork(base_folder)
    checkpoint = out / "checkpoint.pt"
    descend(network, plan, _loss, rate=_LEARNING_RATE, checkpoint=checkpoint, report=report)
    adapter = Adapter(out, TAGGER_BASE)
    network.to_disk(adapter.weights)
    adapter.to_disk()
    checkpoint.unlink()
    return adapter


def _shares(
    lessons: list[_Lesson], parts: int, rng: random.Random
) -> Iterator[list[list[_Lesson]]]:
    """Batches of nearly one length, a part of a pass at a time, for ever."""
    while True:
        batches: list[list[_Lesson]] = [[]]
        for lesson in sorted(lessons, key=lambda each: len(each.window.ids) + 2 * rng.random()):
            if len(batches[-1]) * len(lesson.window.ids) >= _TOKENS_PER_BATCH:
                batches.append([])
            batches[-1].append(lesson)
        rng.shuffle(batches)
        yield from (batches[part::parts] for part in range(parts))


def _loss(network: TaggerNetwork, batch: list[_Lesson]) -> Tensor:
    rows = [torch.tensor(lesson.window.ids) for lesson in batch]
    mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
    outputs = network(pad_sequence(rows, batch_first=True), mask)
    if batch[0].ratings:
        return _rating_loss(outputs, batch)
    return _attribution_loss(outputs, batch, mask.bool())


def _rating_loss(outputs: Outputs, batch: list[_Lesson]) -> Tensor:
    rated = [
        (row, tokens[0], rating)
        for row, lesson in enumerate(batch)
        for span, rating in (lesson.ratings or {}).items()
        if (tokens := lesson.window.tokens_in(*span))
    ]
    rows, columns, ratings = map(torch.tensor, zip(*rated, strict=True))
    return _RATING_WEIGHT * functional.mse_loss(outputs.factuality[rows, columns], ratings)


def _attribution_loss(outputs: Outputs, batch: list[_Lesson], mask: Tensor) -> Tensor:
    roles, openings = torch.zeros_like(mask, dtype=torch.long), torch.zeros(mask.shape)
    cues, sources = (torch.zeros_like(outputs.cues, dtype=torch.bool) for _ in range(2))
    for row, (window, attributions, _) in enumerate(batch):
        for attribution in attributions:
            source = window.tokens_in(*attribution.source) if attribution.source else []
            cue = window.tokens_in(*attribution.cue)
            pieces = [window.tokens_in(*piece) for piece in attribution.content]
            parts = [(Role.SOURCE, source), (Role.CUE, cue), *((Role.CONTENT, p) for p in pieces)]
            for role, tokens in (part for part in parts if part[1]):
                roles[row, tokens], openings[row, tokens[0]] = role, 1
            for token in cue:
                sources[row, token, source or [0]] = True
            for piece in filter(None, pieces):
                cues[row, piece[0] : piece[-1] + 1, cue or [0]] = True
    pointing = _pointer_loss(outputs.cues, cues, mask) + _pointer_loss(
        outputs.sources, sources, mask
    )
    return (
        functional.cross_entropy(outputs.roles[mask], roles[mask])
        + functional.binary_cross_entropy_with_logits(outputs.openings[mask], openings[mask])
        + _POINTER_WEIGHT * pointing
    )


def _pointer_loss(logits: Tensor, is_right: Tensor, mask: Tensor) -> Tensor:
    """Any token of the right span will do."""
    asked = is_right.any(dim=-1)
    chances = logits.masked_fill(~mask[:, None, :], _IMPOSSIBLE).log_softmax(dim=-1)[asked]
    right = chances.masked_fill(~is_right[asked], _IMPOSSIBLE).logsumexp(dim=-1)
    return -right.sum() / max(1, len(right))
