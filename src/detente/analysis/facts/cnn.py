"""A convolutional network over word vectors and distances (Nguyen and Grishman, 2015)."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from detente.analysis.facts.masking import TARGET, Masked
from detente.analysis.facts.supervision import Floats, Indices
from detente.analysis.facts.vectors import word_vectors
from detente.analysis.larn.training import repeatable
from detente.settings import Settings

_REACH = 16
"""How many words it reads on each side of the target."""
_WORD_SCALE = 3
_DISTANCE_SIZE = 8
_WIDTHS, _FILTERS = (2, 3, 4), 32
_BATCH = 64
_LEAST_UPDATES = 50


class _Network(nn.Module):
    def __init__(self, vectors: NDArray[np.float32]) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(torch.tensor(vectors))  # type: ignore[no-untyped-call]
        self.distances = nn.Parameter(0.3 * torch.randn(2 * _REACH + 1, _DISTANCE_SIZE))
        size = vectors.shape[1] + _DISTANCE_SIZE
        self.filters = nn.ModuleList(nn.Conv1d(size, _FILTERS, width) for width in _WIDTHS)
        self.decide = nn.Sequential(nn.Dropout(0.3), nn.Linear(len(_WIDTHS) * _FILTERS, 1))

    def forward(self, windows: torch.Tensor) -> torch.Tensor:
        distances = self.distances.expand(len(windows), -1, -1)
        inputs = torch.cat([self.words(windows), distances], dim=2).transpose(1, 2)
        pooled = [convolve(inputs).max(dim=2).values.relu() for convolve in self.filters]
        logits: torch.Tensor = self.decide(torch.cat(pooled, dim=1))
        return logits[:, 0]


class Cnn:
    def __init__(self, sentences: Sequence[Masked], *, rate: float, settings: Settings) -> None:
        """`rate` is Adagrad's."""
        windows = [_window(each) for each in sentences]
        words = sorted({word for window in windows for word in window})
        numbers = {word: number for number, word in enumerate(words)}
        self._windows = torch.tensor([[numbers[word] for word in w] for w in windows])
        self._vectors, self._rate = _WORD_SCALE * word_vectors(words, settings), rate
        self.reset()

    def reset(self) -> None:
        self._rounds = 0
        with repeatable(self._rounds):
            self._network = _Network(self._vectors)
        self._optimiser = torch.optim.Adagrad(self._network.parameters(), lr=self._rate)

    def learn(self, rows: Indices, targets: Floats) -> None:
        """One pass over the rows, or several if they are few."""
        windows, wanted = self._windows[rows], torch.tensor(targets, dtype=torch.float32)
        self._rounds += 1
        self._network.train()
        with repeatable(self._rounds):
            for _ in range(max(1, _LEAST_UPDATES * _BATCH // max(len(rows), _BATCH))):
                for batch in torch.randperm(len(rows)).split(_BATCH):  # type: ignore[no-untyped-call]
                    logits = self._network(windows[batch])
                    loss = nn.functional.binary_cross_entropy_with_logits(logits, wanted[batch])
                    self._optimiser.zero_grad()
                    torch.autograd.backward(loss)
                    self._optimiser.step()

    def logits(self, rows: Indices) -> Floats:
        self._network.eval()
        with repeatable(0), torch.no_grad():
            batches = torch.split(self._windows[rows], 8 * _BATCH)
            return torch.cat([self._network(batch) for batch in batches]).double().numpy()


def _window(sentence: Masked) -> list[tuple[str, str]]:
    """Each word with its language, padded so that the target is in the middle."""
    padding, start = ("",) * _REACH, sentence.words.index(TARGET)
    words = (*padding, *sentence.words, *padding)[start : start + 2 * _REACH + 1]
    return [(sentence.lang, word) for word in words]
