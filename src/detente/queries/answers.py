"""Runs a named query, and says what its answer leaves out."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pyoxigraph import Literal, NamedNode

from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import DT
from detente.queries.labels import labels
from detente.queries.library import NamedQuery, Terms, bind, named_query, template, with_prefixes
from detente.queries.options import NAMING, flag, to_terms
from detente.queries.properties import add_property, parse_properties
from detente.queries.table import Cell, Table, fetch, python_value, qid, text

_SIDES: dict[Cell, Cell] = {DT.Support: Literal("support"), DT.Opposition: Literal("opposition")}
_FACTS = {
    "party": "party",
    "office": "dated office",
    "own_office": "dated office",
    "family": "relative",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    table: Table
    labels: Mapping[Cell, str]
    """For every item in the table, the options or `uncertain` that has a name."""
    lacking: Mapping[str, int]
    """For each fact that the query needs, such as "party": how many people concerned lack it."""
    uncertain: tuple[str, ...]
    """The QIDs of those left out because their party on some day could be one of several."""
    notes: tuple[str, ...]
    """All that a reader should know beside the rows, in sentences."""

    def labelled(self) -> Table:
        """The table, with a column such as `source_label` after each column of items."""
        # A column of items is named like the option that would narrow it.
        named = [column for column in self.table.columns if column in NAMING]
        columns = [
            name
            for column in self.table.columns
            for name in ([column, f"{column}_label"] if column in named else [column])
        ]
        names = {item: Literal(name) for item, name in self.labels.items()}
        rows = [row | {f"{c}_label": names.get(row[c]) for c in named} for row in self.table.rows]
        return Table(columns, rows)


def sparql_for(runner: QueryRunner, name: str, options: Mapping[str, Any]) -> str:
    """The query that gives the answer's rows, ready to edit and run."""
    query = named_query(name)
    sparql = bind(query.template, to_terms(runner, query, options))
    return f"# {query.summary}\n{with_prefixes(sparql)}"


def answer(
    runner: QueryRunner,
    name: str,
    options: Mapping[str, Any],
    *,
    properties: str | Iterable[str] = (),
) -> Answer:
    query, added = named_query(name), parse_properties(properties)
    terms = to_terms(runner, query, options)
    thread = ThreadPoolExecutor(1)
    gaps = thread.submit(_find_gaps, runner, query, terms)
    thread.shutdown(wait=False)
    table = fetch(runner, bind(query.template, terms))
    for row in table.rows:
        row.update({column: _SIDES[cell] for column, cell in row.items() if cell in _SIDES})
    known, uncertain = gaps.result()

    chosen = [(option, item) for option in NAMING for item in terms.get(option, ())]
    items = {row[column] for column in table.columns if column in NAMING for row in table.rows}
    names = labels(runner, {*items, *uncertain, *(item for _, item in chosen)})

    def shown(item: Cell) -> str:
        return f"{names[item]} ({qid(item)})" if item in names else text(item)

    notes = [f"{flag(option)} is {shown(item)}." for option, item in chosen]
    lacking = {fact: sum(not has for has in people.values()) for fact, people in known.items()}
    notes += [
        f"Left out for having no {_FACTS[fact]} in the knowledge base: "
        f"{count} of {len(known[fact])} people concerned."
        for fact, count in lacking.items()
    ]
    if uncertain:
        listed = ", ".join(sorted(map(shown, uncertain)))
        notes.append(
            f"Left out as uncertain, with several parties and no date to choose: {listed}."
        )
    if captures := sum(text(row.get("date_is")) == "capture" for row in table.rows):
        notes.append(
            f"{captures} of {len(table.rows)} dates are an archive's capture, so the news may be "
            "months older; --exact-dates leaves such news out."
        )
    if query.reads and not table.rows and not _has_any(runner, DT[query.reads]):
        notes.append(
            f"The store has no dt:{query.reads}; `detente analyze` fits the models, "
            "or says why there is too little data."
        )
    for each in added:
        table, note = add_property(runner, table, each)
        notes.append(note)
    return Answer(
        table=table,
        labels=names,
        lacking=lacking,
        uncertain=tuple(sorted(map(text, uncertain))),
        notes=tuple(notes),
    )


def _has_any(runner: QueryRunner, kind: NamedNode) -> bool:
    return bool(fetch(runner, f"SELECT * {{ ?node a {kind} }} LIMIT 1").rows)


def _find_gaps(
    runner: QueryRunner, query: NamedQuery, terms: Terms
) -> tuple[dict[str, dict[Cell, bool]], set[Cell]]:
    """Whether each person has each fact that the query needs, and whose party is uncertain."""
    known: dict[str, dict[Cell, bool]] = {}
    uncertain: set[Cell] = set()
    for fact, side in query.gaps:
        people = fetch(runner, bind(template(f"gaps/{fact}", side), terms)).rows
        known.setdefault(fact, {}).update((r["person"], python_value(r["known"])) for r in people)
        if fact == "party":
            people = fetch(runner, bind(template("gaps/uncertain", side), terms)).rows
            uncertain.update(row["person"] for row in people)
    return known, uncertain
