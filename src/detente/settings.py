"""Every limit and location that a user can change, each by a `DETENTE_*` variable."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path

from detente.errors import InputError

DEFAULT_STORE = Path("detente-store")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """`docs/settings.md` explains each; a test holds the two together."""

    cache: Path = field(default_factory=lambda: user_cache_path("detente"))
    spacy_en: str = ""
    spacy_pt: str = ""
    base_model: str = ""
    device: str = "auto"
    least_words: int = 3
    max_row_bytes: int = 10_000_000
    max_document_mb: int = 500
    max_sentence_characters: int = 1_000
    max_actors_per_sentence: int = 8
    max_import_mb: int = 500
    max_xml_mb: int = 10
    max_xml_depth: int = 100
    belief_base_model: str = ""
    query_timeout: float = 30.0
    query_memory_mb: int = 2_048
    max_query_bytes: int = 100_000
    max_result_mb: int = 256
    query_workers: int = 4
    max_queued_queries: int = 64
    query_patience: float = 2.0
    query_cache_mb: int = 64
    max_csv_sentences: int = 50_000
    service_endpoints: str = ""
    contact: str = ""
    wikidata_sparql: str = "https://query.wikidata.org/sparql"
    wikidata_api: str = "https://www.wikidata.org/w/api.php"
    arquivo_api: str = "https://arquivo.pt/textsearch"
    index_api_key: str = field(default="", repr=False)
    index_user: str = ""
    index_password: str = field(default="", repr=False)
    index_ca_file: str = ""

    @classmethod
    def from_environment(cls) -> Self:
        """The defaults, overridden by `DETENTE_CACHE` and the like."""
        chosen: dict[str, Any] = {}
        for setting in fields(cls):
            variable = f"DETENTE_{setting.name.upper()}"
            if value := os.environ.get(variable):
                chosen[setting.name] = _parse(variable, value, setting.type)
        return cls(**chosen)


def _parse(variable: str, value: str, kind: Any) -> Any:
    mistake = InputError(f"{variable} is {value!r}, but must be a number above zero.")
    try:
        parsed = kind(value)
    except ValueError:
        raise mistake from None
    if kind in (int, float) and not parsed > 0:
        raise mistake
    return parsed
