"""Finding a GPU, and running the stance model on it in PyTorch."""

import functools
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from detente.errors import InputError
from detente.settings import Settings

CPU = "cpu"


def chosen_device(settings: Settings) -> str:
    return _best_device() if settings.device == "auto" else settings.device


@functools.cache
def _best_device() -> str:
    # PyTorch takes seconds to import, which a machine with no NVIDIA driver is spared.
    if not shutil.which("nvidia-smi"):
        return CPU
    import torch

    # A card can be present, and too old for this build of PyTorch.
    try:
        torch.ones(2, 2, device="cuda").square().sum().item()
    except (RuntimeError, AssertionError):
        return CPU
    return "cuda"


def load_on_device(
    base_folder: Path, adapter_folder: Path, device: str, *, tokens: int
) -> Callable[[NDArray[np.int64], NDArray[np.int64]], NDArray[np.float32]]:
    """A function from ids and slots to logits, for batches of at most so many tokens."""
    import torch

    from detente.models.network import finished_network

    try:
        network = finished_network(base_folder, adapter_folder).to(device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(
            f"PyTorch cannot use the device {device} ({str(error).splitlines()[0]}); "
            "set DETENTE_DEVICE to cpu."
        ) from error

    @torch.inference_mode()
    def run(ids: NDArray[np.int64], slots: NDArray[np.int64]) -> NDArray[np.float32]:
        # A GPU picks its way of summing by the batch's shape, so every batch is filled up.
        rows = np.arange(max(1, tokens // ids.shape[1])) % len(ids)
        logits = network(*(torch.from_numpy(part[rows]).to(device) for part in (ids, slots)))
        return np.asarray(logits[: len(ids)].cpu())

    return run
