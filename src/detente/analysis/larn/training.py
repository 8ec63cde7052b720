"""Fitting the network, and reading from it what it has learnt."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from detente.analysis.larn.examples import Examples, Indices
from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.larn.network import Larn, loss, sum_bags
from detente.models.verbs.lexicon import Vectors


class Learnt(NamedTuple):
    relations: Vectors
    weights: NDArray[np.float32]
    """A row for each example, a column for each relation."""
    attention: NDArray[np.float32]
    """On each item in the examples' bags of nouns."""


def train(examples: Examples, sizes: Hyperparameters) -> Learnt:
    count = len(examples.observations)
    with repeatable(sizes.seed):
        network = Larn(examples, sizes)

        def batch_loss(rows: Indices) -> torch.Tensor:
            labels = sum_bags(examples.predicates, rows)
            return loss(network(rows)[0], network.relations, labels, sizes)

        minimise(batch_loss, network, count, sizes)
        network.eval()
        with torch.no_grad():
            outputs = [network(rows) for rows in _batches(np.arange(count), sizes.batch_size)]
    weights, attention = (torch.cat(parts).numpy() for parts in zip(*outputs, strict=True))
    return Learnt(network.relations.detach().numpy(), weights, attention)


def minimise(
    batch_loss: Callable[[Indices], torch.Tensor],
    network: torch.nn.Module,
    count: int,
    sizes: Hyperparameters,
) -> None:
    """Adam over shuffled batches of `count` examples."""
    tables = [each.weight for each in network.modules() if isinstance(each, torch.nn.Embedding)]
    dense = [each for each in network.parameters() if all(each is not table for table in tables)]
    optimisers: tuple[torch.optim.Optimizer, ...] = (
        torch.optim.SparseAdam(tables, lr=sizes.learning_rate),
        torch.optim.Adam(dense, lr=sizes.learning_rate, fused=True),
    )
    updates = sizes.epochs * math.ceil(count / sizes.batch_size)
    updates = min(max(updates, sizes.least_updates), sizes.most_updates)
    epochs = (_batches(torch.randperm(count).numpy(), sizes.batch_size) for _ in itertools.count())
    for rows in itertools.islice(itertools.chain.from_iterable(epochs), updates):
        network.zero_grad()
        torch.autograd.backward(batch_loss(rows))
        for optimiser in optimisers:
            optimiser.step()


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """A fixed seed and one thread, as sums depend on how they are split; both are put back."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def _batches(rows: Indices, size: int) -> list[Indices]:
    return np.array_split(rows, math.ceil(len(rows) / size))
