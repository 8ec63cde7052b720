"""The way of news through a ledger: read it, count full names, then link and classify."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from detente.errors import InputError
from detente.linking.census import Census
from detente.models.runtime import compiled_folder
from detente.news.ledger import Ledger, Stage
from detente.news.rows import BadRow, Row
from detente.pipeline.extractor import Extractor, Setup
from detente.pipeline.summary import Monitor, Summary
from detente.pipeline.workers import cores, default_workers, run_chunks
from detente.records import LANGUAGES, Extraction

_ROWS_PER_REPORT = 5_000
_SURVEYED_PER_CHUNK = 5_000
_EXTRACTED_PER_CHUNK = 200
# With fewer chunks than this each, workers would take longer to start than they save.
_SURVEY_CHUNKS_PER_WORKER = 8
_EXTRACT_CHUNKS_PER_WORKER = 2


@dataclass
class Passes:
    ledger: Ledger
    monitor: Monitor
    workers: int | None = None
    summary: Summary = field(default_factory=Summary)

    def read(self, rows: Iterable[Row | BadRow]) -> None:
        self.ledger.add(self._good(rows))

    def count(self, setup: Setup) -> None:
        """The first pass, over every new article."""
        numbers = self.ledger.numbers(Stage.NEW)
        summary = self.summary
        # Those that a stopped build had only counted are finished by this one.
        summary.articles = len(numbers) + len(self.ledger.numbers(Stage.COUNTED))
        usable = summary.rows - summary.bad_rows - summary.other_languages.total()
        summary.duplicates = max(0, usable - len(numbers))
        if not numbers:
            return
        workers = self._workers(len(numbers), _SURVEYED_PER_CHUNK * _SURVEY_CHUNKS_PER_WORKER)
        chunks = self.ledger.chunks(numbers, _SURVEYED_PER_CHUNK)
        done = 0
        for chunk, surveys in run_chunks(Extractor.survey, chunks, setup, workers=workers):
            surveyed = list(zip(chunk, surveys, strict=True))
            self.ledger.record_count(
                chunk,
                [number for number, survey in surveyed if survey.is_candidate],
                [(number, subject) for number, survey in surveyed for subject in survey.subjects],
            )
            summary.long_sentences += sum(survey.long_sentences for survey in surveys)
            done += len(chunk)
            self.monitor.advance("Counting names", done, len(numbers))

    def extract(
        self, setup: Setup, *, everything: bool = False
    ) -> Iterator[tuple[int, list[Extraction]]]:
        """The second pass: each chunk's last number with what was found in it."""
        numbers = self.ledger.numbers(None if everything else Stage.COUNTED)
        if not numbers:
            return
        self.monitor.advance("Loading models (a first run downloads and compiles them)", 0)
        compiled_folder(setup.adapter, settings=setup.settings)
        workers = self._workers(len(numbers), _EXTRACTED_PER_CHUNK * _EXTRACT_CHUNKS_PER_WORKER)
        results = run_chunks(
            functools.partial(Extractor.extract, everywhere=everything),
            self.ledger.chunks(numbers, _EXTRACTED_PER_CHUNK),
            self.with_census(setup),
            workers=workers,
            threads=self.workers or cores(),
        )
        done = 0
        for chunk, extractions in results:
            self.summary.count(extractions)
            yield chunk[-1], extractions
            done += len(chunk)
            self.monitor.advance("Finding stances", done, len(numbers))

    def with_census(self, setup: Setup) -> Setup:
        return replace(setup, census=Census(self.ledger.sightings()))

    def _workers(self, articles: int, least_each: int) -> int:
        return max(1, min(self.workers or default_workers(), articles // least_each))

    def _good(self, rows: Iterable[Row | BadRow]) -> Iterator[Row]:
        summary = self.summary
        for row in rows:
            summary.rows += 1
            if summary.rows % _ROWS_PER_REPORT == 0:
                self.monitor.advance("Reading rows", summary.rows)
            if isinstance(row, BadRow):
                summary.bad_rows += 1
                self.monitor.warn(str(row))
                continue
            if row.article.lang not in LANGUAGES:
                summary.other_languages[row.article.lang] += 1
            yield row
        if summary.rows == summary.bad_rows:
            raise InputError("The news holds no readable row, so nothing was added.")


def started(rows: Iterator[Row | BadRow]) -> Iterator[Row | BadRow]:
    """The same rows, once the reader has had its chance to refuse the files."""
    return itertools.chain(list(itertools.islice(rows, 1)), rows)
