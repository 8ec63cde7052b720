"""An adapter on disk: the trained weights, their base model, and their calibration."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Self

from detente.errors import InputError
from detente.files import File

BASES = {
    "minilm": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "accurate": "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "distilbert": "distilbert/distilbert-base-multilingual-cased",
}
"""The encoders that can be trained on. An adapter for each is bundled, under the same name."""
DEFAULT = "minilm"

_BUNDLED = Path(__file__).parent / "adapters"
WEIGHTS = "adapter.safetensors"
PRUNING = "pruning.safetensors"
_DESCRIPTION = "adapter.json"


class Label(IntEnum):
    """The network's outputs. Lower-cased, the names are those of the labelled data."""

    OTHER = 0
    ENT1_SUPPORTS_ENT2 = 1
    ENT2_SUPPORTS_ENT1 = 2
    ENT1_OPPOSES_ENT2 = 3
    ENT2_OPPOSES_ENT1 = 4


@dataclass(frozen=True, slots=True)
class Calibration:
    """Platt scaling from the network's probability to that of a right stance, in one language."""

    slope: float
    intercept: float
    threshold: float
    """The least confidence at which a stance is stored."""


@dataclass(frozen=True)
class Adapter:
    folder: Path
    base: str
    """The base model's name on the Hugging Face hub."""
    calibrations: Mapping[str, Calibration] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """What finds it again with `from_disk`, from any working directory."""
        return self.folder.name if self.folder.parent == _BUNDLED else str(self.folder.resolve())

    @property
    def weights(self) -> Path:
        return self.folder / WEIGHTS

    @cached_property
    def digest(self) -> str:
        files = filter(Path.exists, (self.weights, self.folder / PRUNING))
        return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]

    @classmethod
    def from_disk(cls, model: File = DEFAULT) -> Self:
        """A bundled adapter by its name, or the one in a folder."""
        folder = _BUNDLED / model if model in BASES else Path(model)
        try:
            saved = json.loads((folder / _DESCRIPTION).read_bytes())
            calibrations = {lang: Calibration(**c) for lang, c in saved["calibrations"].items()}
            (folder / WEIGHTS).stat()
            return cls(folder, saved["base"], calibrations)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{folder} holds no adapter; name {', '.join(BASES)} "
                "or a folder that `detente train` wrote."
            ) from error

    def to_disk(self) -> None:
        calibrations = {lang: asdict(c) for lang, c in self.calibrations.items()}
        description = json.dumps({"base": self.base, "calibrations": calibrations}, indent=2)
        (self.folder / _DESCRIPTION).write_text(description + "\n", encoding="utf-8")
