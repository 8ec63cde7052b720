"""Runs a named query, and says what its answer leaves out."""

from collections.abc import Iterable, Iterator, Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pyoxigraph import Literal, NamedNode

from detente.graph.articles import POLARITIES, VOICES
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import DT
from detente.queries.labels import IN_STANCES, count_uses, labels
from detente.queries.library import NamedQuery, Terms, bind, named_query, template, with_prefixes
from detente.queries.options import NAMING, flag, to_terms
from detente.queries.properties import add_property, parse_properties
from detente.queries.table import Cell, Table, fetch, python_value, qid, text

_WORDS: dict[Cell, Cell] = {node: Literal(word) for word, node in (POLARITIES | VOICES).items()}
_FACTS = {
    "party": "party",
    "office": "dated office",
    "own_office": "office dated to the month",
    "family": "relative",
}
_BY_ANALYSIS = "`detente analyze` fits the models, or says why there is too little data"
_MADE_BY = {
    "PrivateState": "`detente beliefs FILE... --store DIR` adds them",
    "Candidate": "`detente facts` finds them",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    table: Table
    labels: Mapping[Cell, str]
    """For every item in the table, the options or `uncertain` that has a name."""
    settled: Set[str]
    """The columns that only repeat the one party, government or office that was asked for."""
    lacking: Mapping[str, int]
    """For each fact that the query needs, such as "party": how many people considered lack it."""
    uncertain: tuple[str, ...]
    """Those left out because their party on some day is one of several, most in the news first."""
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
    lang: str | None = None,
    limit: int | None = None,
) -> Answer:
    """Labels are in `lang` where the knowledge base has it. `limit` keeps the first rows."""
    query, added = named_query(name), parse_properties(properties)
    terms = to_terms(runner, query, options)
    thread = ThreadPoolExecutor(1)
    gaps = thread.submit(_find_gaps, runner, query, terms)
    thread.shutdown(wait=False)
    whole = fetch(runner, bind(query.template, terms))
    table = Table(whole.columns, whole.rows[:limit])
    for row in table.rows:
        row.update({column: _WORDS[cell] for column, cell in row.items() if cell in _WORDS})
    known, uncertain = gaps.result()

    chosen = {option: terms[option] for option in NAMING if option in terms}
    items = {row[column] for column in table.columns if column in NAMING for row in table.rows}
    names = labels(runner, items.union(uncertain, *chosen.values()), lang)

    def shown(items: Iterable[Cell]) -> list[str]:
        return [f"{names[item]} ({qid(item)})" if item in names else text(item) for item in items]

    notes = [f"{flag(option)} is {' or '.join(shown(given))}." for option, given in chosen.items()]
    lacking = {fact: sum(not has for has in people.values()) for fact, people in known.items()}
    notes += [
        f"Left out for having no {_FACTS[fact]} in the knowledge base: "
        f"{count:,} of {len(known[fact]):,} people considered."
        for fact, count in lacking.items()
        if count
    ]
    if uncertain:
        notes.append(
            "Left out as uncertain, with several parties and no date to choose: "
            f"{', '.join(shown(uncertain))}."
        )
    notes += _notes_on_rows(runner, query, table, total=len(whole.rows))
    for each in added:
        table, note = add_property(runner, table, each, lang)
        notes.append(note)
    return Answer(
        table=table,
        labels=names,
        settled={o for o, given in chosen.items() if len(given) == 1 and NAMING[o] != "actor"},
        lacking=lacking,
        uncertain=tuple(map(text, uncertain)),
        notes=tuple(notes),
    )


def _notes_on_rows(
    runner: QueryRunner, query: NamedQuery, table: Table, *, total: int
) -> Iterator[str]:
    if len(table.rows) < total:
        yield f"These are the first {len(table.rows):,} of {total:,} rows."
    if captures := sum(text(row.get("date_is")) == "capture" for row in table.rows):
        yield (
            f"{captures:,} of {len(table.rows):,} dates are an archive's capture, so the news may "
            "be months or years older; --exact-dates leaves such news out."
        )
    if query.reads and not total and not _has_any(runner, DT[query.reads]):
        yield f"The store has no dt:{query.reads}; {_MADE_BY.get(query.reads, _BY_ANALYSIS)}."


def _has_any(runner: QueryRunner, kind: NamedNode) -> bool:
    return bool(fetch(runner, f"SELECT * {{ ?node a {kind} }} LIMIT 1").rows)


def _find_gaps(
    runner: QueryRunner, query: NamedQuery, terms: Terms
) -> tuple[dict[str, dict[Cell, bool]], list[Cell]]:
    """Whether each person has each fact that the query needs, and whose party is uncertain."""
    known: dict[str, dict[Cell, bool]] = {}
    uncertain: set[Cell] = set()
    for fact, side in query.gaps:
        people = fetch(runner, bind(template(f"gaps/{fact}", side), terms)).rows
        known.setdefault(fact, {}).update((r["person"], python_value(r["known"])) for r in people)
        if fact == "party":
            people = fetch(runner, bind(template("gaps/uncertain", side), terms)).rows
            uncertain.update(row["person"] for row in people)
    stances = count_uses(runner, uncertain, IN_STANCES)
    return known, sorted(uncertain, key=lambda person: (-stances[person], text(person)))
