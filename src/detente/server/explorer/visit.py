"""What a view is given, and what it gives back."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd
from starlette.exceptions import HTTPException

from detente.errors import InputError
from detente.graph.vocabulary import WD
from detente.queries.directory import Directory, Entry
from detente.queries.frames import read_frame
from detente.queries.library import Terms
from detente.queries.names import parse_qid
from detente.queries.options import plain_term
from detente.queries.overview import Overview
from detente.server.backend import Backend

_ALL_TIME = {"since": "0001", "until": "9999"}
_CHOSEN = re.compile(r".*\((Q\d+)\)\s*")
"""As the search box writes a suggestion that was picked."""


class UnclearNameError(InputError):
    def __init__(self, parameter: str) -> None:
        super().__init__(f"{parameter} names no single actor.")
        self.parameter = parameter


@dataclass(frozen=True)
class Visit:
    backend: Backend
    params: dict[str, str]
    """Without the empty ones that forms send."""
    is_from_elsewhere: bool = False

    @cached_property
    def overview(self) -> Overview:
        return self.backend.overview()

    @property
    def directory(self) -> Directory:
        return self.overview.directory

    @cached_property
    def period(self) -> dict[str, str]:
        """`since` and `until`, where given, each as precise as it was written."""
        days = {
            end: plain_term(end, self.params.get(end, day)).value for end, day in _ALL_TIME.items()
        }
        if days["since"] > days["until"]:
            raise InputError("The period ends before it starts; swap its two dates.")
        return {
            end: "-".join(day.split("-")[: self.params[end].count("-") + 1])
            for end, day in days.items()
            if end in self.params
        }

    @property
    def months(self) -> dict[str, str]:
        """The period, widened to whole months, which is all that the corpus models know."""
        return {end: day[:7] for end, day in self.period.items()}

    def actor(self, parameter: str) -> Entry:
        """By QID, or by a name that fits only one."""
        written = self.params.get(parameter, "")
        chosen = _CHOSEN.fullmatch(written)
        if (qid := parse_qid(chosen[1] if chosen else written)) and qid in self.directory:
            return self.directory[qid]
        matches = self.directory.search(written)
        if matches and matches[0].is_sure:
            return matches[0].entry
        if qid or not written:
            raise HTTPException(404, f"This graph has nobody with the id {qid or 'given'}.")
        raise UnclearNameError(parameter)

    def item(self, parameter: str) -> str:
        written = self.params.get(parameter, "")
        if qid := parse_qid(written):
            return qid
        raise InputError(f"{parameter} is {written!r}, but must be a QID such as Q42.")

    def number(self, parameter: str, default: int) -> int:
        written = self.params.get(parameter, str(default))
        if not re.fullmatch(r"[1-9][0-9]{0,5}", written):
            raise InputError(f"{parameter} is {written!r}, but must be a whole number above zero.")
        return int(written)

    def ask(self, query: str, *, numbers: Collection[str] = (), **items: str) -> pd.DataFrame:
        return read_frame(self.backend, query, to_terms(self.months, items), numbers=numbers)


def to_terms(period: dict[str, str], items: dict[str, str]) -> Terms:
    ends = _ALL_TIME | period if period else {}
    return {end: [plain_term(end, day)] for end, day in ends.items()} | {
        option: [WD[qid]] for option, qid in items.items()
    }


@dataclass(frozen=True, slots=True)
class Panel:
    """A table, which may be drawn as a chart too.

    A column `x_href` has the address behind each cell of `x`, and is itself never shown.
    """

    table: pd.DataFrame
    figure: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Page:
    template: str
    context: dict[str, Any] = field(default_factory=dict)
    panels: dict[str, Panel] = field(default_factory=dict)
    """`csv=NAME` in the page's address downloads that one."""
    status: int = 200
