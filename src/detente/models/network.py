"""The pair classifier in PyTorch: a frozen encoder, LoRA, two name vectors and a head."""

from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModel
from transformers.utils import logging

from detente.models.adapter import WEIGHTS, Label
from detente.models.encoding import Encoder

_RANK = 32
# The name vectors start as the mean of some surnames, so that the encoder reads names there.
_SEED_NAMES = ("Silva Smith Santos Miller", "Costa Jones Pereira Wilson")


class AdaptedNetwork(nn.Module):
    """A frozen `encoder` under LoRA. Only what is trained is saved."""

    encoder: Any

    def trained_parameters(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def to_disk(self, path: Path) -> None:
        save_file({name: p.detach().half() for name, p in self.trained_parameters().items()}, path)

    def from_disk(self, path: Path) -> None:
        saved = load_file(path)
        for name, parameter in self.trained_parameters().items():
            parameter.data.copy_(saved[name])

    def merge(self) -> None:
        """Fold LoRA into the base weights, for speed; the network can no longer be trained."""
        self.encoder = self.encoder.merge_and_unload()


def load_encoder(base_folder: Path) -> Any:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return AutoModel.from_pretrained(base_folder, attn_implementation="eager")


class PairNetwork(AdaptedNetwork):
    def __init__(self, base_folder: Path) -> None:
        super().__init__()
        base = load_encoder(base_folder)
        base.pooler = None  # BERT's own summary of the text, which the head does not read.
        words = base.get_input_embeddings().weight.detach()
        seeds = map(Encoder(base_folder).token_ids, _SEED_NAMES)
        self.names = nn.Parameter(torch.stack([words[ids].mean(0) for ids in seeds]))
        self.head = nn.Linear(3 * words.shape[1], len(Label))
        self.encoder = get_peft_model(
            base, LoraConfig(r=_RANK, lora_alpha=_RANK, target_modules="all-linear")
        )
        # No token looks at another after the last attention, so only three need go further.
        *_, after_last_attention, _ = (m for m in base.modules() if isinstance(m, nn.LayerNorm))
        after_last_attention.register_forward_hook(self._keep_pooled_tokens)

    def forward(self, ids: Tensor, slots: Tensor, mask: Tensor | None = None) -> Tensor:
        """A logit for each `Label`, read from the opening token and the two names."""
        self.pool_at(slots)
        encoded = self.encoder(inputs_embeds=self.embed(ids, slots), attention_mask=mask)
        logits: Tensor = self.head(encoded.last_hidden_state.flatten(1))
        return logits

    def embed(self, ids: Tensor, slots: Tensor) -> Tensor:
        vectors: Tensor = self.encoder.get_input_embeddings()(ids)
        positions = torch.arange(ids.shape[1], device=ids.device)
        for role in (0, 1):
            in_slot = (positions == slots[:, role, None]).unsqueeze(-1)
            vectors = torch.where(in_slot, self.names[role], vectors)
        return vectors

    def pool_at(self, slots: Tensor) -> None:
        self._pooled = nn.functional.pad(slots, (1, 0))

    def _keep_pooled_tokens(self, _module: nn.Module, _input: object, states: Tensor) -> Tensor:
        return states.gather(1, self._pooled.unsqueeze(-1).expand(-1, -1, states.shape[-1]))


def finished_network(base_folder: Path, adapter_folder: Path) -> PairNetwork:
    """An adapter merged into its base, ready to run."""
    network = PairNetwork(base_folder)
    network.from_disk(adapter_folder / WEIGHTS)
    network.merge()
    return network.eval()
