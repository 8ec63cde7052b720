"""Halving a trained network's work, by dropping the heads and neurons that matter least.

The choice is that of Optimal Brain Surgeon (Hassibi and Stork 1993), with each token weighted by
its pull on the answer. Each block is then refitted by least squares to give what it gave before.
No labels are needed.
"""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from detente.models.blocks import Block, blocks_of, save_narrowing, set_weights, weights_of
from detente.models.encoding import Encoded, batches_of_one_length
from detente.models.network import PairNetwork

_KEPT_SHARE = 0.5
# Int8 products are fastest at multiples of this.
_CHANNELS_PER_CUT = 32
_RIDGE = 1e-3
_TOKENS_PER_BATCH = 512
# Softer odds, so that pairs of which the network is sure still count.
_TEMPERATURE = 2


class _Batch(NamedTuple):
    ids: Tensor
    slots: Tensor
    pulls: list[Tensor]
    """For each block, how far each token's output moves the answer."""


class _Cut(NamedTuple):
    harm: float
    """For each product that it saves."""
    saving: float
    channels: Tensor


def prune(network: PairNetwork, pairs: Sequence[Encoded], out: Path) -> None:
    """Write the narrowing of a merged network, fitted on pairs like those that it will meet."""
    torch.manual_seed(0)
    batches = [
        _Batch(torch.tensor([p.ids for p in batch]), torch.tensor([p.slots for p in batch]), [])
        for batch in batches_of_one_length(pairs, _TOKENS_PER_BATCH)
    ]
    blocks = list(blocks_of(network.eval().encoder))
    measured = zip(blocks, *_measure(network, blocks, batches), strict=True)
    with torch.no_grad():
        kept = _choose(blocks, [list(_cuts(*each)) for each in measured])
        _refit(network, blocks, kept, batches)
    save_narrowing(out, blocks, kept)


def _measure(
    network: PairNetwork, blocks: list[Block], batches: list[_Batch]
) -> tuple[list[Tensor], list[Tensor], list[int]]:
    """For each block: the moments of its channels and of its gradients, and the tokens it saw."""
    moments, gradients = ([torch.zeros(())] * len(blocks) for _ in range(2))
    network.requires_grad_(False).names.requires_grad_()
    for ids, slots, pulls in batches:
        with _recording(*(block.out for block in blocks)) as seen:
            logits = network(ids, slots)
        # A random direction whose covariance is Fisher's information on the logits.
        odds = (logits.detach() / _TEMPERATURE).softmax(1)
        noise = torch.randn_like(odds) * odds.sqrt()
        direction = noise - odds * noise.sum(1, keepdim=True)
        slopes = torch.autograd.grad((logits * direction).sum(), [output for _, output in seen])
        for n, ((channels, _), slope) in enumerate(zip(seen, slopes, strict=True)):
            rows = slope.flatten(0, 1)
            pulls.append(rows.norm(dim=1, keepdim=True).sqrt())
            weighted = _weighted(channels.detach(), pulls[n])
            moments[n], gradients[n] = (
                moments[n] + weighted.T @ weighted,
                gradients[n] + rows.T @ rows,
            )
    return moments, gradients, [sum(len(b.pulls[n]) for b in batches) for n in range(len(blocks))]


def _cuts(block: Block, moments: Tensor, gradients: Tensor, tokens: int) -> Iterator[_Cut]:
    """The block's channels, some at a time, from those that the others can best make up for."""
    inverse = torch.linalg.inv(_ridged(moments / moments[-1, -1]))
    weights, gradients = weights_of(block.out).double(), gradients.double()
    size = block.head_size or _CHANNELS_PER_CUT
    saving = size * (len(block.feeders) + 1) * tokens

    def harm(places: Tensor) -> float:
        lost = weights[:, places]
        return float((gradients @ lost * (lost @ inverse[places][:, places].inverse())).sum())

    alive = torch.arange(len(inverse))
    while len(alive) > size + 1:
        if block.head_size:
            places = min(torch.arange(len(alive) - 1).view(-1, size), key=harm)
        else:
            places = ((gradients @ weights * weights).sum(0) / inverse.diag())[:-1].argsort()[:size]
        yield _Cut(harm(places) / saving, saving, alive[places])
        rest = ~torch.isin(torch.arange(len(alive)), places)
        shift = inverse[places][:, places].inverse() @ inverse[places][:, rest]
        weights = weights[:, rest] - weights[:, places] @ shift
        inverse, alive = inverse[rest][:, rest] - inverse[rest][:, places] @ shift, alive[rest]


def _choose(blocks: list[Block], cuts: list[list[_Cut]]) -> list[Tensor]:
    """Each block's channels, once the least harmful cuts of all have saved enough."""
    kept = [torch.arange(block.out.in_features) for block in blocks]
    to_save = (1 - _KEPT_SHARE) * sum(own[0].saving * (len(own) + 1) for own in cuts)
    while to_save > 0:
        n = min((n for n, own in enumerate(cuts) if own), key=lambda n: cuts[n][0].harm)
        _, saving, channels = cuts[n].pop(0)
        kept[n], to_save = kept[n][~torch.isin(kept[n], channels)], to_save - saving
    return kept


def _refit(
    network: PairNetwork, blocks: list[Block], kept: list[Tensor], batches: list[_Batch]
) -> None:
    """In order, so that each block also makes up for the errors of those before it."""
    whole = copy.deepcopy(network)
    exact = [whole.encoder.embeddings(inputs_embeds=whole.embed(b.ids, b.slots)) for b in batches]
    states = list(exact)
    for n, (block, model) in enumerate(zip(blocks, blocks_of(whole.encoder), strict=True)):
        block.narrow(kept[n], weights_of(block.out)[:, [*kept[n], -1]])
        moments = crossed = torch.zeros(())
        for i, batch in enumerate(batches):
            for each in (network, whole):
                each.pool_at(batch.slots)
            with _recording(model.norm, block.out) as seen:
                exact[i], _ = model.run(exact[i]), block.run(states[i])
            (wanted, _), (channels, _) = seen
            weighted = _weighted(channels, batch.pulls[n])
            moments = moments + weighted.T @ weighted
            crossed = crossed + weighted.T @ ((wanted - states[i]).flatten(0, 1) * batch.pulls[n])
        set_weights(block.out, torch.linalg.solve(_ridged(moments), crossed.double()).T.half())
        for i, batch in enumerate(batches):
            network.pool_at(batch.slots)
            states[i] = block.run(states[i])


def _weighted(channels: Tensor, pulls: Tensor) -> Tensor:
    """A row for each token, with a last column for the bias."""
    return nn.functional.pad(channels.flatten(0, 1), (0, 1), value=1) * pulls


def _ridged(moments: Tensor) -> Tensor:
    return moments.double() + _RIDGE * moments.diag().mean() * torch.eye(len(moments))


@contextmanager
def _recording(*modules: nn.Module) -> Iterator[list[tuple[Tensor, Tensor]]]:
    """The input and output of each call to these modules."""
    seen: list[tuple[Tensor, Tensor]] = []
    hooks = [m.register_forward_hook(lambda _, x, y: seen.append((x[0], y))) for m in modules]
    try:
        yield seen
    finally:
        for hook in hooks:
            hook.remove()
