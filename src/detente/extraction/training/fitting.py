"""The training loop, which checkpoints each epoch and resumes from the last."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import nn
from transformers import get_linear_schedule_with_warmup

from detente.models.adapter import Label
from detente.models.encoding import Context, Encoded, Encoder
from detente.models.network import AdaptedNetwork, PairNetwork

Target = Label | tuple[float, ...]
"""One label, or a probability for each."""
Epoch = Sequence[tuple[Context, Target]]
_Batch = list[tuple[Encoded, Target]]
_AnyBatch = TypeVar("_AnyBatch")
_Network = TypeVar("_Network", bound=AdaptedNetwork)

_BATCH_SIZE = 16
_LEARNING_RATE = 7e-4
_WARM_UP = 0.06


def fit(
    network: PairNetwork,
    encoder: Encoder,
    epochs: Sequence[Epoch],
    *,
    rate: float = _LEARNING_RATE,
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    """Train on each epoch's pairs in turn."""
    plan = [_batches(encoder, epoch, random.Random(n)) for n, epoch in enumerate(epochs)]
    descend(network, plan, _loss, rate=rate, checkpoint=checkpoint, report=report)


def descend(
    network: _Network,
    plan: Sequence[Sequence[_AnyBatch]],
    measure_loss: Callable[[_Network, _AnyBatch], torch.Tensor],
    *,
    rate: float,
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    """Take a step for each batch of each epoch in `plan`."""
    steps = sum(map(len, plan))
    parameters = network.trained_parameters()
    optimizer = torch.optim.AdamW(parameters.values(), lr=rate)
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARM_UP * steps), steps)  # type: ignore[no-untyped-call]
    done = 0
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        schedule.load_state_dict(saved["schedule"])
        done = saved["done"]

    network.train()
    for number, batches in enumerate(plan[done:], done + 1):
        torch.manual_seed(number)
        losses = []
        for step, batch in enumerate(batches, 1):
            loss = measure_loss(network, batch)
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(parameters.values(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % 50 == 0 or step == len(batches):
                mean = sum(losses[-50:]) / len(losses[-50:])
                report(f"epoch {number}/{len(plan)}, step {step}/{len(batches)}, loss {mean:.3f}")
        state = {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
        draft = checkpoint.with_suffix(".draft")
        torch.save({"weights": parameters, "done": number, **state}, draft)
        draft.replace(checkpoint)


def _batches(encoder: Encoder, epoch: Epoch, rng: random.Random) -> list[_Batch]:
    """Shuffled batches of pairs of nearly one length, so that little time goes on padding."""
    contexts, labels = zip(*epoch, strict=True)
    pairs = list(zip(encoder.encode(contexts), labels, strict=True))
    pairs.sort(key=lambda pair: len(pair[0].ids) + rng.random())
    batches = [pairs[i : i + _BATCH_SIZE] for i in range(0, len(pairs), _BATCH_SIZE)]
    rng.shuffle(batches)
    return batches


def _loss(network: PairNetwork, batch: _Batch) -> torch.Tensor:
    rows = [torch.tensor(encoded.ids) for encoded, _ in batch]
    ids = nn.utils.rnn.pad_sequence(rows, batch_first=True)
    mask = nn.utils.rnn.pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
    # Three times as fast where the processor has bfloat16, and far slower where it has not.
    with torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))):
        logits = network(ids, torch.tensor([encoded.slots for encoded, _ in batch]), mask).float()
    targets = torch.tensor([as_probabilities(target) for _, target in batch])
    return nn.functional.cross_entropy(logits, targets, label_smoothing=0.03)


def as_probabilities(target: Target) -> tuple[float, ...]:
    return target if isinstance(target, tuple) else tuple(float(each is target) for each in Label)
