"""The tagger in PyTorch: a frozen DeBERTa, LoRA on its upper layers, and four heads."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, get_peft_model
from torch import Tensor, nn
from transformers import AutoModel

from detente.models.network import AdaptedNetwork, load_encoder
from detente.models.tagging.windows import Role

_RANK = 16
_ADAPTED_LAYERS = list(range(4, 12))
# The base was last trained on whole sentences, so its middle layers know more of single words.
_LAYERS_READ = (8, 12)
_REACH = 64
_WIDTH, _LINK_WIDTH = 256, 48


class Outputs(NamedTuple):
    """Each has a row for every token. All but `factuality` are logits."""

    roles: Tensor
    openings: Tensor
    """That the token is the first of a source, a cue or a content."""
    cues: Tensor
    """From a token of content to each token, as its cue; the opening mark stands for none."""
    sources: Tensor
    """From a token of a cue to each token, as its source; likewise."""
    factuality: Tensor


class TaggerNetwork(AdaptedNetwork):
    def __init__(self, base_folder: Path) -> None:
        super().__init__()
        base = _with_short_reach(load_encoder(base_folder))
        lora = LoraConfig(
            r=_RANK,
            lora_alpha=2 * _RANK,
            target_modules=["query_proj", "key_proj", "value_proj", "dense"],
            layers_to_transform=_ADAPTED_LAYERS,
            layers_pattern="layer",
        )
        self.encoder = get_peft_model(base, lora)
        width = len(_LAYERS_READ) * base.config.hidden_size
        self.spans, self.events = _hidden_layer(width), _hidden_layer(width)
        self.roles = nn.Linear(_WIDTH, len(Role))
        self.openings = nn.Linear(_WIDTH, 1)
        self.cues, self.sources = _Pointer(), _Pointer()
        self.factuality = nn.Linear(_WIDTH, 1)

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Outputs:
        layers = self.encoder(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        states = torch.cat([layers[i] for i in _LAYERS_READ], dim=-1)
        spans = self.spans(states)
        return Outputs(
            roles=self.roles(spans),
            openings=self.openings(spans)[..., 0],
            cues=self.cues(spans),
            sources=self.sources(spans),
            factuality=self.factuality(self.events(states))[..., 0],
        )


class _Pointer(nn.Module):
    """How well each token answers each other, by what they are and how far apart."""

    def __init__(self) -> None:
        super().__init__()
        self.asking = nn.Linear(_WIDTH, _LINK_WIDTH)
        self.answering = nn.Linear(_WIDTH, _LINK_WIDTH)
        self.direction = nn.Linear(_WIDTH, 2)

    def forward(self, states: Tensor) -> Tensor:
        fit = self.asking(states) @ self.answering(states).transpose(1, 2) / _LINK_WIDTH**0.5
        places = torch.arange(states.shape[1], dtype=torch.float32)
        steps = places[None, :] - places[:, None]
        leaning = self.direction(states)
        layout = leaning[..., :1] * steps.sign() - (1 + leaning[..., 1:]) * (1 + steps.abs()).log()
        logits: Tensor = fit + layout * (places > 0)
        return logits


def _hidden_layer(width: int) -> nn.Module:
    return nn.Sequential(nn.Dropout(0.1), nn.Linear(width, _WIDTH), nn.GELU())


def _with_short_reach(base: Any) -> Any:
    """The encoder without its dropout or its longer distances, which took a third of its time."""
    config, weights = base.config, base.state_dict()
    middle, table = config.position_buckets, "encoder.rel_embeddings.weight"
    weights[table] = weights[table][middle - _REACH : middle + _REACH]
    config.position_buckets, config.max_relative_positions = -1, _REACH
    config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0
    shortened = AutoModel.from_config(config)  # type: ignore[no-untyped-call]
    shortened.load_state_dict(weights)
    return shortened
