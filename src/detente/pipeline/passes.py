"""The way of news through a ledger: read it, count full names, then link and classify."""

import functools
import itertools
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from detente.errors import InputError
from detente.linking.census import Census
from detente.news.entries import Chunk, Stage
from detente.news.ledger import Ledger
from detente.news.rows import BadRow, Row
from detente.pipeline.extractor import Extractor
from detente.pipeline.summary import Monitor, Summary
from detente.pipeline.workers.crew import Crew
from detente.records import LANGUAGES, Extraction

_ROWS_PER_REPORT = 5_000
_ROWS_OF_AN_ARCHIVE = 20_000
_SURVEYED_PER_CHUNK = range(500, 10_000)
# The model runs faster on large chunks, and small ones at the end keep all workers busy.
_EXTRACTED_PER_CHUNK = range(50, 1_200)
_SHARE_OF_A_ROUND = 0.75
# With its address and hashes. Articles with long bodies go in chunks of fewer, to spare memory.
_BYTES_PER_HEADLINE = 500
_LOADING = "Loading models (a first run downloads and compiles them)"


@dataclass
class Passes:
    ledger: Ledger
    monitor: Monitor
    crew: Crew
    summary: Summary = field(default_factory=Summary)

    def read(self, rows: Iterable[Row | BadRow]) -> None:
        self.ledger.add(self._good(rows))

    def elect(self) -> None:
        """Settle which articles there are, and start as many workers as they call for."""
        self.ledger.elect()
        self.crew.hire(self.ledger.workload(Stage.COUNTED))

    def count(self) -> None:
        """The first pass, over every new article."""
        numbers = self.ledger.numbers(Stage.NEW)
        summary = self.summary
        # Those that a stopped build had only counted are finished by this one.
        summary.articles = len(numbers) + len(self.ledger.numbers(Stage.COUNTED))
        usable = summary.rows - summary.bad_rows - summary.other_languages.total()
        summary.duplicates = max(0, usable - len(numbers))
        if numbers:
            self.monitor.advance(_LOADING, 0)
        done, chunks = 0, self._chunks(numbers, _SURVEYED_PER_CHUNK)
        for chunk, survey in self.crew.run(Extractor.survey, chunks, Census()):
            self.ledger.record_count(
                chunk,
                [chunk[place] for place in survey.candidates],
                [(chunk[place], subject) for place, subject in survey.sightings],
            )
            summary.left_out += survey.left_out
            summary.long_sentences += survey.long_sentences
            done += len(chunk)
            self.monitor.advance("Counting names", done, len(numbers))

    def extract(self, *, everything: bool = False) -> Iterator[tuple[int, list[Extraction], int]]:
        """The second pass: each chunk's last number, what it gave, and how many are left."""
        numbers = self.ledger.numbers(None if everything else Stage.COUNTED)
        if not numbers:
            return
        self.monitor.advance(_LOADING, 0)
        task = functools.partial(Extractor.extract, everywhere=everything)
        done, chunks = 0, self._chunks(numbers, _EXTRACTED_PER_CHUNK)
        for chunk, extractions in self.crew.run(task, chunks, Census(self.ledger.sightings())):
            self.summary.count(extractions)
            done += len(chunk)
            yield chunk[-1], extractions, len(numbers) - done
            self.monitor.advance("Finding stances", done, len(numbers))

    def _chunks(self, numbers: list[int], sizes: range) -> Iterator[Chunk]:
        """In rounds of one for each worker, each round taking most of what is left."""
        start, workers = 0, self.crew.size
        while start < len(numbers):
            share = int(_SHARE_OF_A_ROUND * (len(numbers) - start) / workers)
            size = min(max(share, sizes.start), sizes.stop)
            for chunk in self.ledger.chunks(numbers[start : start + size * workers], size):
                yield from chunk.pieces(sizes.stop * _BYTES_PER_HEADLINE)
            start += size * workers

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
            elif summary.rows == _ROWS_OF_AN_ARCHIVE:  # Reading leaves the other cores idle.
                self.crew.hire({row.article.lang: sys.maxsize})
            yield row
        if summary.rows == summary.bad_rows:
            raise InputError("The news holds no readable row, so nothing was added.")


def started(rows: Iterator[Row | BadRow]) -> Iterator[Row | BadRow]:
    """The same rows, once the reader has had its chance to refuse the files."""
    return itertools.chain(list(itertools.islice(rows, 1)), rows)
