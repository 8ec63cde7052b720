"""Finds the actor, party, government or office that a user means."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from detente.errors import InputError
from detente.graph.querying import QueryRunner
from detente.graph.vocabulary import WD
from detente.queries.labels import IN_STANCES, about, count_uses, labels
from detente.queries.library import bind
from detente.queries.table import fetch, python_value, qid, text
from detente.text import fold, name_key


class _Kind(NamedTuple):
    members: str
    """A pattern that finds each `?item` of the kind."""
    uses: str
    """A pattern that finds each `?use` of an `?item`: their number tells namesakes apart."""
    use: str


_KINDS = {
    # An imported graph can have actors that the knowledge base lacks.
    "actor": _Kind(
        "{ ?item a dt:Actor } UNION { [] dt:source|dt:target ?item }", IN_STANCES, "stance"
    ),
    "party": _Kind(
        "{ ?item a dt:Party } UNION { [] ps:P102 ?item }", "?use ps:P102 ?item", "member"
    ),
    "government": _Kind(
        "{ ?item wdt:P31 wd:Q640506 } UNION { [] pq:P5054 ?item }", "?use pq:P5054 ?item", "post"
    ),
    "office": _Kind("[] ps:P39 ?item", "?use ps:P39 ?item", "term"),
}
_QID = re.compile(r"(?:wd:|https?://(?:www\.)?wikidata\.org/\w+/)?(Q[1-9]\d*)", re.IGNORECASE)
_CANDIDATES_SHOWN = 8
CLOSE_SPELLING = 0.88


class AmbiguousNameError(InputError):
    """A name fits several. `candidates` maps all their QIDs to names, the likeliest first."""

    def __init__(self, message: str, candidates: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.candidates = candidates or {}


class _Name(NamedTuple):
    item: NamedNode
    words: list[str]
    is_a_persons: bool


def parse_qid(written: str) -> str | None:
    """From "Q42", "wd:Q42" or an address on Wikidata."""
    found = _QID.fullmatch(written.strip())
    return found[1].upper() if found else None


def is_conclusive(words: Sequence[str], *, of_person: bool) -> bool:
    """That one person is also known by a bare surname does not rule out the others who bear it."""
    return len(words) > 1 or not of_person


def resolve(runner: QueryRunner, name: str, kind: str) -> NamedNode:
    """The one item of a kind that has this QID or name, whatever the case and accents."""
    if given := parse_qid(name):
        item = WD[given]
        test = bind(f"ASK {{ {_KINDS[kind].members.replace('?item', '$item')} }}", {"item": [item]})
        if python_value(fetch(runner, test).rows[0]["answer"]):
            return item
        raise InputError(f"The store has no {kind} {qid(item)}; check the QID, or give a name.")
    words = name_key(name).split()
    found = _search(runner, words, kind)
    if len(found) == 1:
        return found.pop()
    if found:
        candidates, listed = _describe(runner, name, found, kind)
        message = f"{name!r} could be {listed}; give a fuller name or a QID."
        raise AmbiguousNameError(message, candidates)
    close = _closest(runner, words, kind)
    mend = f"did you mean {_describe(runner, name, close, kind)[1]}?" if close else ""
    raise InputError(
        f"The store has no {kind} called {name!r}; {mend or 'try another of its names, or a QID.'}"
    )


def _search(runner: QueryRunner, words: Sequence[str], kind: str) -> set[NamedNode]:
    """Those with exactly this name, or else those with all its words in one name."""
    exact, partial = set(), set()
    for name in _names(runner, kind, holding=max(words, key=len)) if words else ():
        if name.words == words and is_conclusive(words, of_person=name.is_a_persons):
            exact.add(name.item)
        elif set(words) <= set(name.words):
            partial.add(name.item)
    return exact or partial


def _closest(runner: QueryRunner, words: Sequence[str], kind: str) -> set[NamedNode]:
    """Those with a name whose words are nearest in spelling, if any is near."""
    from jellyfish import jaro_similarity

    scored = [
        (fmean(max(jaro_similarity(word, w) for w in name.words) for word in words), name.item)
        for name in _names(runner, kind, holding="")
        if words and name.words
    ]
    best = max([CLOSE_SPELLING, *(score for score, _ in scored)])
    return {item for score, item in scored if score == best}


def _names(runner: QueryRunner, kind: str, *, holding: str) -> list[_Name]:
    named = '?item rdfs:label|skos:altLabel ?name FILTER REGEX(?name, $pattern, "i")'
    if kind == "actor":  # Most items are actors, so the name narrows them better than the kind.
        where = f"{{ {named} }} LATERAL {{ ?item a dt:Actor }}"
    else:
        where = f"{{ SELECT DISTINCT ?item {{ {_KINDS[kind].members} }} }} LATERAL {{ {named} }}"
    sparql = f"SELECT ?item ?name (EXISTS {{ ?item a dt:Person }} AS ?is_person) {{ {where} }}"
    pattern = "".join(_spellings().get(letter, letter) for letter in holding)
    return [
        _Name(WD[text(r["item"])], name_key(text(r["name"])).split(), python_value(r["is_person"]))
        for r in fetch(runner, bind(sparql, {"pattern": [Literal(pattern)]})).rows
    ]


@cache
def _spellings() -> dict[str, str]:
    """For each letter, a character class of it and its accented forms."""
    forms: dict[str, str] = {}
    for code in (*range(0xC0, 0x530), *range(0x1E00, 0x2000)):
        letter = fold(chr(code))
        forms[letter] = forms.get(letter, letter) + chr(code)
    return {letter: f"[{accented}]" for letter, accented in forms.items()}


def _describe(
    runner: QueryRunner, name: str, items: Collection[NamedNode], kind: str
) -> tuple[dict[str, str], str]:
    """Their names by QID, the likeliest first, and the first few in a phrase."""
    names, uses = labels(runner, items), count_uses(runner, items, _KINDS[kind].uses)
    placed = about(
        runner, ((item, None) for item in items), "LATERAL { ?item wdt:P17/dt:name ?in }"
    )
    countries = {row["item"]: text(row["in"]) for row in placed}

    def rank(item: NamedNode) -> tuple[bool, int, str]:
        only_by_alias = name_key(name) not in name_key(names.get(item, ""))
        return only_by_alias and kind == "actor", -uses[item], item.value

    def shown(item: NamedNode) -> str:
        used = uses[item] and f"{uses[item]:,} {_KINDS[kind].use}{'s' * (uses[item] > 1)}"
        facts = filter(None, [qid(item), countries.get(item), used])
        return f"{names.get(item, '')!r} ({', '.join(map(str, facts))})"

    ranked = sorted(items, key=rank)
    listed = list(map(shown, ranked[:_CANDIDATES_SHOWN]))
    if others := len(ranked) - len(listed):
        listed.append(f"{others} more")
    phrase = " or ".join(filter(None, [", ".join(listed[:-1]), listed[-1]]))
    return {text(item): names.get(item, "") for item in ranked}, phrase
