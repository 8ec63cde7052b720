"""Finds the actor, party, government or office that a user means."""

import re
from collections import Counter
from functools import cache

from pyoxigraph import Literal, NamedNode

from detente.errors import InputError
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import WD
from detente.queries.labels import about, labels
from detente.queries.library import bind
from detente.queries.table import Cell, fetch, python_value, qid, text
from detente.text import fold, name_key

_KINDS = {
    # An imported graph can have actors that the knowledge base lacks.
    "actor": "{ ?item a dt:Actor } UNION { [] dt:source|dt:target ?item }",
    "party": "{ ?item a dt:Party } UNION { [] ps:P102 ?item }",
    "government": "{ ?item wdt:P31 wd:Q640506 } UNION { [] pq:P5054 ?item }",
    "office": "[] ps:P39 ?item",
}
_QID = re.compile(r"(?:wd:|https?://(?:www\.)?wikidata\.org/\w+/)?(Q[1-9]\d*)", re.IGNORECASE)
_CANDIDATES_SHOWN = 8


class AmbiguousNameError(InputError):
    """A name fits several. `candidates` maps all their QIDs to names, the likeliest first."""

    def __init__(self, message: str, candidates: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.candidates = candidates or {}


def resolve(runner: QueryRunner, name: str, kind: str) -> NamedNode:
    """The one item of a kind that has this QID or name, whatever the case and accents."""
    if given := _QID.fullmatch(name.strip()):
        item = WD[given[1].upper()]
        test = bind(f"ASK {{ {_KINDS[kind].replace('?item', '$item')} }}", {"item": [item]})
        found = {item} if python_value(fetch(runner, test).rows[0]["answer"]) else set()
    else:
        found = _search(runner, name, kind)
    if not found:
        raise InputError(f"The store has no {kind} called {name!r}; try a shorter name or a QID.")
    if len(found) > 1:
        raise _ambiguity(runner, name, found)
    return found.pop()


def _search(runner: QueryRunner, name: str, kind: str) -> set[NamedNode]:
    """Those with exactly this name, or else those with all its words in one name."""
    words = name_key(name).split()
    if not words:
        return set()
    named = '?item rdfs:label|skos:altLabel ?name FILTER REGEX(?name, $pattern, "i")'
    if kind == "actor":  # Most items are actors, so the name narrows them better than the kind.
        where = f"{{ {named} }} LATERAL {{ ?item a dt:Actor }}"
    else:
        where = f"{{ SELECT DISTINCT ?item {{ {_KINDS[kind]} }} }} LATERAL {{ {named} }}"
    sparql = f"SELECT ?item ?name (EXISTS {{ ?item a dt:Person }} AS ?is_person) {{ {where} }}"
    pattern = "".join(_spellings().get(letter, letter) for letter in max(words, key=len))
    exact, partial = set(), set()
    for row in fetch(runner, bind(sparql, {"pattern": [Literal(pattern)]})).rows:
        item, theirs = WD[text(row["item"])], name_key(text(row["name"])).split()
        # That one person is also known by a bare surname does not rule out the others who bear it.
        if theirs == words and (len(words) > 1 or not python_value(row["is_person"])):
            exact.add(item)
        elif set(words) <= set(theirs):
            partial.add(item)
    return exact or partial


@cache
def _spellings() -> dict[str, str]:
    """For each letter, a character class of it and its accented forms."""
    forms: dict[str, str] = {}
    for code in (*range(0xC0, 0x530), *range(0x1E00, 0x2000)):
        letter = fold(chr(code))
        forms[letter] = forms.get(letter, letter) + chr(code)
    return {letter: f"[{accented}]" for letter, accented in forms.items()}


def _ambiguity(runner: QueryRunner, name: str, found: set[NamedNode]) -> AmbiguousNameError:
    names = labels(runner, found)
    involved = "LATERAL { ?stance dt:source|dt:target ?item }"
    stances = Counter[Cell](r["item"] for r in about(runner, ((i, None) for i in found), involved))

    def rank(item: NamedNode) -> tuple[bool, int, str]:
        only_by_alias = name_key(name) not in name_key(names.get(item, ""))
        return only_by_alias, -stances[item], item.value

    ranked = sorted(found, key=rank)
    listed = [
        f"{names.get(item, '')!r} ({qid(item)}{f', {n} stances' if (n := stances[item]) else ''})"
        for item in ranked[:_CANDIDATES_SHOWN]
    ]
    if others := len(ranked) - len(listed):
        listed.append(f"{others} more")
    return AmbiguousNameError(
        f"{name!r} could be {', '.join(listed[:-1])} or {listed[-1]}; give a fuller name or a QID.",
        {text(item): names.get(item, "") for item in ranked},
    )
