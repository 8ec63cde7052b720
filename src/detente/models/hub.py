"""Base models, from the Hugging Face hub or from a folder."""

from pathlib import Path

from detente.errors import InputError, ServiceError
from detente.settings import Settings

_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


def fetch_base_model(name: str, *, settings: Settings) -> Path:
    """The folder that holds the model called `name`, downloaded at first need."""
    if settings.base_model:
        folder = Path(settings.base_model)
        if missing := [file for file in _FILES if not (folder / file).is_file()]:
            raise InputError(f"DETENTE_BASE_MODEL names {folder}, which lacks {missing[0]}.")
        return folder

    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's client raises its transport's errors as they are.
        raise ServiceError(
            f"Cannot download {name} ({type(error).__name__}); check the connection, "
            "or set DETENTE_BASE_MODEL to a folder that holds it."
        ) from error
