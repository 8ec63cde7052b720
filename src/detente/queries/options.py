"""Turns the options of a named query into RDF terms."""

import calendar
import datetime
import re
from collections.abc import Callable, Mapping
from typing import Any

from pyoxigraph import Literal, NamedNode

from detente.errors import InputError
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import DT, XSD
from detente.queries.library import NamedQuery, Terms
from detente.queries.names import resolve

# The options that name something, and what they name.
NAMING = {
    "actor": "actor",
    "source": "actor",
    "target": "actor",
    "source_party": "party",
    "target_party": "party",
    "government": "government",
    "office": "office",
}


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def to_terms(runner: QueryRunner, query: NamedQuery, options: Mapping[str, Any]) -> Terms:
    """Check the options against the query, and convert them. None means "not given"."""
    given = {
        name: value
        for name, value in options.items()
        if value is not None and value is not False and value not in ([], ())
    }
    if unknown := sorted(given.keys() - query.options):
        takes = ", ".join(map(flag, sorted(query.options)))
        raise InputError(f"{query.name} has no option {flag(unknown[0])}; it takes {takes}.")
    for group in query.needs:
        if given.keys().isdisjoint(group):
            needed = " or ".join(map(flag, group))
            raise InputError(f"{query.name} needs {needed}, as in `{query.example}`.")
    if "since" in given or "until" in given:  # One scan of the dates then serves both ends.
        given = {"since": datetime.date.min, "until": datetime.date.max} | given
    terms: dict[str, list[NamedNode | Literal]] = {
        name: _named(runner, name, value) if name in NAMING else [plain_term(name, value)]
        for name, value in {**query.defaults, **given}.items()
    }
    if "since" in terms and terms["since"][0].value > terms["until"][0].value:
        raise InputError("--since is later than --until; swap them.")
    return terms


def takes_several(option: str) -> bool:
    return NAMING.get(option) == "party"


def expected(option: str) -> str:
    """What the option's value must be, as a phrase."""
    return f"the {NAMING[option]}'s name or QID" if option in NAMING else _PLAIN[option][1]


def plain_term(option: str, value: Any) -> NamedNode | Literal:
    """For an option that names nothing, and so needs no store."""
    try:
        return _PLAIN[option][0](str(value).strip().lower())
    except (KeyError, ValueError):
        raise InputError(f"{flag(option)} is {value!r}, but must be {expected(option)}.") from None


def _named(runner: QueryRunner, option: str, value: Any) -> list[NamedNode | Literal]:
    names = value if takes_several(option) and isinstance(value, list | tuple) else [value]
    return [resolve(runner, str(name), NAMING[option]) for name in names]


def _day(written: str, *, last: bool) -> Literal:
    """The first or last day of a year, a month or a day."""
    parts = re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[ t]\d\d:.*)?)?)?", written)
    if not parts:
        raise ValueError(written)
    year, month = int(parts[1]), int(parts[2] or (12 if last else 1))
    day = int(parts[3] or (calendar.monthrange(year, month)[1] if last else 1))
    return Literal(datetime.date(year, month, day).isoformat(), datatype=XSD.date)


def _share(written: str) -> Literal:
    if not 0 <= float(written) <= 1:
        raise ValueError(written)
    return Literal(f"{float(written):f}", datatype=XSD.decimal)


def _count(written: str) -> int:
    if not 1 <= int(written) <= 100_000:
        raise ValueError(written)
    return int(written)


_DATE = "a year, month or day such as 2011, 2011-06 or 2011-06-21"
_COUNT = "a whole number from 1 to 100000"
_PLAIN: dict[str, tuple[Callable[[str], NamedNode | Literal], str]] = {
    "polarity": (
        {"support": DT.Support, "opposition": DT.Opposition}.__getitem__,
        "support or opposition",
    ),
    "since": (lambda written: _day(written, last=False), _DATE),
    "until": (lambda written: _day(written, last=True), _DATE),
    "min_confidence": (_share, "a number from 0 to 1"),
    "exact_dates": ({"true": Literal(True)}.__getitem__, "true or false"),
    "hearsay": (
        {each: Literal(each) for each in ("with", "without")}.__getitem__,
        "with or without",
    ),
    "by": ({"year": Literal("year"), "month": Literal("month")}.__getitem__, "year or month"),
    "days": (lambda written: Literal(f"P{_count(written)}D", datatype=XSD.dayTimeDuration), _COUNT),
    "list_name": (Literal, "the name of a list that `detente facts` was given"),
    "min_stances": (lambda written: Literal(_count(written)), _COUNT),
}
OPTIONS = (*NAMING, *_PLAIN)
