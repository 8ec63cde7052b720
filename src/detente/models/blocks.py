"""A BERT encoder as a row of blocks, each of which can be made narrower."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn


class Block(NamedTuple):
    """The attention of a layer, or its feed-forward part."""

    run: Callable[[Tensor], Tensor]
    feeders: tuple[nn.Linear, ...]
    """Each has an output for each of the block's channels."""
    out: nn.Linear
    """It has an input for each channel."""
    norm: nn.LayerNorm
    """It takes the output of `out` plus the block's input."""
    head_size: int = 0
    """In attention, channels can only go a whole head at a time."""

    def narrow(self, kept: Tensor, weights: Tensor) -> None:
        """Keep only some channels. `weights` are those of `out`, with its bias as a last column."""
        for feeder in self.feeders:
            set_weights(feeder, weights_of(feeder)[kept.long()])
        set_weights(self.out, weights)


def blocks_of(encoder: Any) -> Iterator[Block]:
    for layer in encoder.encoder.layer:
        heads, attended = layer.attention.self, layer.attention.output
        yield Block(
            lambda states, layer=layer: layer.attention(states)[0],  # type: ignore[misc]
            (heads.query, heads.key, heads.value),
            attended.dense,
            attended.LayerNorm,
            heads.attention_head_size,
        )
        fed = layer.output
        yield Block(layer.feed_forward_chunk, (layer.intermediate.dense,), fed.dense, fed.LayerNorm)


def weights_of(linear: nn.Linear) -> Tensor:
    return torch.cat([linear.weight, linear.bias[:, None]], 1).detach()


def set_weights(linear: nn.Linear, weights: Tensor) -> None:
    linear.weight = nn.Parameter(weights[:, :-1].float().contiguous(), requires_grad=False)
    linear.bias = nn.Parameter(weights[:, -1].float().contiguous(), requires_grad=False)


def save_narrowing(path: Path, blocks: list[Block], kept: list[Tensor]) -> None:
    tensors = {f"{n}.kept": channels.short() for n, channels in enumerate(kept)}
    save_file(tensors | {f"{n}.out": weights_of(b.out).half() for n, b in enumerate(blocks)}, path)


def load_narrowing(path: Path, encoder: Any) -> None:
    saved = load_file(path)
    for n, block in enumerate(blocks_of(encoder)):
        block.narrow(saved[f"{n}.kept"], saved[f"{n}.out"])
