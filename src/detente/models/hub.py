"""Base models, from the Hugging Face hub or from a folder."""

from pathlib import Path

from detente.errors import InputError, ServiceError
from detente.settings import Settings

TAGGER_BASE = "cross-encoder/nli-deberta-v3-xsmall"

_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


def fetch_base_model(name: str, *, settings: Settings) -> Path:
    """The folder that holds the model called `name`, downloaded at first need."""
    setting = "belief_base_model" if name == TAGGER_BASE else "base_model"
    variable = f"DETENTE_{setting.upper()}"
    if own := getattr(settings, setting):
        folder = Path(own)
        if missing := [file for file in _FILES if not (folder / file).is_file()]:
            raise InputError(f"{variable} names {folder}, which lacks {missing[0]}.")
        return folder

    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's client raises its transport's errors as they are.
        raise ServiceError(
            f"Cannot download {name} ({type(error).__name__}); check the connection, "
            f"or set {variable} to a folder that holds it."
        ) from error
