"""Progress, warnings and the closing summary, on standard error."""

import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from detente.cli.options import tell
from detente.cli.tables import printable
from detente.pipeline.summary import Monitor, Summary

_SECONDS_BETWEEN_LOG_LINES = 10
_MOST_WARNINGS = 100
_UNLINKED_SHOWN = 10


class TerminalMonitor(Monitor):
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._bar = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )
        self._step, self._logged, self._warnings = "", 0.0, 0

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.live.stop()

    def advance(self, step: str, done: int, total: int | None = None) -> None:
        if step != self._step:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._task = self._bar.add_task(step, total=total)
            self._step, self._logged = step, 0.0
        self._bar.update(self._task, completed=done)
        if self._bar.disable and time.time() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = time.time()
            tell(step + (f": {done:,}" if done else "") + (f" of {total:,}" if total else ""))

    def warn(self, message: str) -> None:
        self._warnings += 1
        if self._warnings <= _MOST_WARNINGS:
            self.report(message)
        elif self._warnings == _MOST_WARNINGS + 1:
            self._console.out("Further bad rows are counted, but not listed.")

    def report(self, message: str) -> None:
        self._console.out(printable(message), highlight=False)

    def finish(self, summary: Summary) -> None:
        self._bar.live.stop()
        languages = ", ".join(f"{lang} {n:,}" for lang, n in summary.other_languages.most_common())
        skipped = {
            "bad rows": summary.bad_rows,
            "duplicates, or already stored": summary.duplicates,
            f"rows in another language ({languages})": summary.other_languages.total(),
            "articles too short, or ruled out by leave-out.csv": summary.left_out,
            "sentences over DETENTE_MAX_SENTENCE_CHARACTERS": summary.long_sentences,
        }
        lines = [
            *([f"Rows read: {summary.rows:,}"] if summary.rows else []),
            *(f"Skipped {why}: {count:,}" for why, count in skipped.items() if count),
            f"Articles processed: {summary.articles:,}",
            f"Pairs linked: {summary.pairs:,}",
            f"Stances: {summary.stances:,}",
        ]
        if unlinked := summary.unlinked.most_common(_UNLINKED_SHOWN):
            names = ", ".join(f"{name} ({count:,})" for name, count in unlinked)
            lines.append(f"Commonest unlinked names: {names}")
        tell("\n".join(map(printable, lines)))
