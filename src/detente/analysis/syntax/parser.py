"""Running spaCy on the texts that it has not parsed before, on all cores if they are many."""

import functools
import gzip
import zlib
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

import loky
import orjson

from detente.analysis.syntax.tree import Word, build_tree
from detente.errors import ServiceError
from detente.files import replacing
from detente.models.spacy_pipelines import load_parser, pipeline_name
from detente.settings import Settings
from detente.text import digest

_CHUNK = 256
_CHUNKS_FOR_A_WORKER = 8
# Each holds a pipeline, and this many keep the whole under 3 GB.
_MOST_WORKERS = 4
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class ParseCache:
    """Parses as JSON, each under a hash of its pipeline and text. They are decoded only in use."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._stored = _read(path) if path else {}
        self.used: dict[str, bytes] = {}

    def holds(self, key: str) -> bool:
        if key in self._stored:
            self.used[key] = self._stored[key]
        return key in self.used

    def save(self) -> None:
        """Keep only what was used, so that no trace stays of news that has been removed."""
        if self._path and self.used.keys() != self._stored.keys():
            with replacing(self._path) as draft, gzip.open(draft, "wb", compresslevel=1) as file:
                file.writelines(b'["%b",%b]\n' % (k.encode(), v) for k, v in self.used.items())


def _read(path: Path) -> dict[str, bytes]:
    try:
        with gzip.open(path) as file:
            lines = (line[2:-2].partition(b'",') for line in file)
            return {key.decode(): rows for key, _, rows in lines}
    except (OSError, EOFError, zlib.error):
        # A cache that is absent or damaged costs only time.
        return {}


class Parser:
    """For one language. Its workers, if it has any, last until it is closed."""

    def __init__(self, lang: str, cache: ParseCache, *, settings: Settings) -> None:
        self._lang, self._cache, self._settings = lang, cache, settings
        self._pool: loky.ProcessPoolExecutor | None = None

    def read(self, texts: Iterable[str]) -> None:
        """Parse those that the cache lacks."""
        new = {text for text in texts if not self._cache.holds(self._key(text))}
        ordered = sorted(new, key=lambda text: (-len(text), text))
        chunks = [ordered[start : start + _CHUNK] for start in range(0, len(ordered), _CHUNK)]
        self._start_workers(len(chunks))
        run = self._pool.map if self._pool else map
        task = functools.partial(_parse_chunk, lang=self._lang, settings=self._settings)
        try:
            for chunk, parses in zip(chunks, run(task, chunks), strict=True):
                self._cache.used.update(zip(map(self._key, chunk), parses, strict=True))
        except BrokenExecutor as error:
            raise ServiceError(
                "A parser's process died, most likely for lack of memory; "
                "close other programs and run `detente analyze`."
            ) from error

    def tree(self, text: str) -> list[Word]:
        """Of a text that has been read."""
        return build_tree(orjson.loads(self._cache.used[self._key(text)]))

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def _key(self, text: str) -> str:
        return digest(pipeline_name(self._lang, settings=self._settings), text)

    def _start_workers(self, chunks: int) -> None:
        cores = loky.cpu_count(only_physical_cores=True)
        workers = min(cores, chunks // _CHUNKS_FOR_A_WORKER, _MOST_WORKERS)
        if workers > 1 and not self._pool:
            # An idle worker exits in the end, so none outlives a parent that was killed.
            self._pool = loky.ProcessPoolExecutor(workers, timeout=60, env=_ONE_THREAD)


def _parse_chunk(texts: Sequence[str], *, lang: str, settings: Settings) -> list[bytes]:
    docs = load_parser(lang, settings=settings).pipe(texts, batch_size=32)
    return [
        orjson.dumps([(t.idx, t.text, t.lemma_, t.pos_, t.dep_, t.head.i) for t in doc])
        for doc in docs
    ]
