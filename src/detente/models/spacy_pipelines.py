"""spaCy's pipelines, which are not on PyPI: fetched from conda-forge, or the user's own."""

import asyncio
import functools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from detente.errors import InputError, ServiceError
from detente.models.cache import cached_folder
from detente.processes import import_without
from detente.settings import Settings

if TYPE_CHECKING:
    from spacy.language import Language

_NAMES = {"en": "en_core_web_md", "pt": "pt_core_news_md"}
_VERSION = "3.8.0"
_REMEMBERED_WORDS = 200_000


def pipeline_name(lang: str, *, settings: Settings) -> str:
    """What identifies the language's pipeline, wherever the cache is."""
    return _users_own(lang, settings) or f"{_NAMES[lang]}-{_VERSION}"


def pipeline_location(lang: str, *, settings: Settings) -> str:
    """What to give `spacy.load`; the first call downloads the pipeline."""
    if own := _users_own(lang, settings):
        return own
    name = pipeline_name(lang, settings=settings)
    folder = cached_folder(settings.cache / "spacy" / name, functools.partial(_download, lang))
    return str(folder / "site-packages" / _NAMES[lang] / name)


def load_pipeline(lang: str, *, settings: Settings) -> "Language":
    """The pipeline that extraction needs, without lemmas. It is loaded once and kept."""
    # In ours, only the lemmatizer needs the table of all strings, which is half of the loading.
    strings = () if _users_own(lang, settings) else ("strings",)
    return _load_once(lang, settings, ("lemmatizer", "senter", *strings))


def load_parser(lang: str, *, settings: Settings) -> "Language":
    """The pipeline that the corpus models need, with lemmas but no entities; kept likewise."""
    return _load_once(lang, settings, ("ner", "senter"))


def _users_own(lang: str, settings: Settings) -> str:
    return {"en": settings.spacy_en, "pt": settings.spacy_pt}[lang]


def _load_once(lang: str, settings: Settings, without: tuple[str, ...]) -> "Language":
    if not (settings.spacy_en or settings.spacy_pt):
        import_without("spacy", "torch")  # It would cost seconds, and our pipelines do not use it.
    return _load(pipeline_location(lang, settings=settings), lang, without)


@functools.cache
def _load(location: str, lang: str, without: tuple[str, ...]) -> "Language":
    import spacy
    from thinc.api import use_ops

    try:
        # NumPy's matrix products take half the time of those that spaCy would use.
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(location, exclude=without)
    except OSError as error:
        raise InputError(
            f"spaCy cannot load {location}; DETENTE_SPACY_{lang.upper()} must name a pipeline."
        ) from error
    nlp.tokenizer.max_cache_size = _REMEMBERED_WORDS  # type: ignore[union-attr]
    return nlp


def _download(lang: str, folder: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        wanted = [f"spacy-model-{_NAMES[lang]}=={_VERSION}"]
        found = await rattler.Gateway().query(["conda-forge"], ["noarch"], wanted, recursive=False)
        package = found[0][-1]
        await download_and_extract(rattler.Client(), package.url, folder, package.sha256)

    try:
        # In a thread of its own, since a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, fetch()).result()
    except Exception as error:  # py-rattler's errors share no base class.
        raise ServiceError(
            f"Cannot download spaCy's {_NAMES[lang]} from conda-forge ({type(error).__name__}); "
            f"check the connection, or set DETENTE_SPACY_{lang.upper()} to a pipeline you have."
        ) from error
