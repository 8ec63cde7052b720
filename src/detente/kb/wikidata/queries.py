"""The SPARQL that selects ids. Each query is small, as the service stops one after a minute."""

from collections.abc import Collection, Iterable, Iterator

from detente.kb.entity import LABEL_LANGUAGES
from detente.kb.kinds import HISTORICAL_COUNTRY, HUMAN, MAIN_ORGANISATIONS
from detente.kb.selection import (
    AFFILIATIONS,
    BORN_AFTER,
    INSTITUTION_CLASSES,
    JURISDICTION,
    LEADERS,
    NATION_CLASSES,
    OCCUPATIONS,
    TOP_OFFICES,
)

PREFIXES = """\
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX ps: <http://www.wikidata.org/prop/statement/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
"""


def country_names() -> str:
    languages = ", ".join(f'"{lang}"' for lang in LABEL_LANGUAGES)
    return f"""{PREFIXES}SELECT DISTINCT ?item ?code ?name WHERE {{
        {{ {_fact("?item", ["P297", "P298"], "?code")} }}
        UNION {{ ?item wdt:P297 [] ; rdfs:label|skos:altLabel ?name .
                 FILTER(LANG(?name) IN ({languages})) }}
    }}"""


def selection(countries: Collection[str], *, nations: bool) -> Iterator[str]:
    """Queries whose `?item`s together are the selection."""
    patterns = [pattern for qid in sorted(countries) for pattern in _of_country(qid)]
    if nations:
        patterns += [_nations("?item"), *_leaders(_nations("?state"))]
        patterns += _leaders(_values("?state", MAIN_ORGANISATIONS))
    return (f"{PREFIXES}SELECT DISTINCT ?item WHERE {{ {pattern} }}" for pattern in patterns)


def _of_country(qid: str) -> Iterator[str]:
    is_domestic = f"{'|'.join(f'wdt:{pid}' for pid in JURISDICTION)} wd:{qid}"
    yield f"{_values('?class', INSTITUTION_CLASSES)} ?item wdt:P31 ?class ; {is_domestic} ."
    for pid in AFFILIATIONS:
        yield _people(f"?body {is_domestic} . {_fact('?item', [pid], '?body')}")
    for occupation in OCCUPATIONS:
        yield _people(
            f"?item wdt:P27 wd:{qid} ; wdt:P106 wd:{occupation} ; wdt:P569 ?born . "
            f"FILTER(YEAR(?born) > {BORN_AFTER})"
        )
    yield from _leaders(_values("?state", [qid]))


def _nations(variable: str) -> str:
    return f"""{_values("?class", NATION_CLASSES)} {variable} wdt:P31 ?class .
        FILTER NOT EXISTS {{ {variable} wdt:P31 wd:{HISTORICAL_COUNTRY} }}
        FILTER NOT EXISTS {{ {variable} wdt:P576 ?end . FILTER(isLiteral(?end)) }}"""


def _leaders(states: str) -> Iterator[str]:
    yield _people(f"{states} {_fact('?state', LEADERS, '?item')}")
    yield _people(
        f"{states} {_fact('?state', TOP_OFFICES, '?office')} {_fact('?item', ['P39'], '?office')}"
    )


def _people(pattern: str) -> str:
    return f"{pattern} ?item wdt:P31 wd:{HUMAN} ."


def _values(variable: str, ids: Iterable[str]) -> str:
    return f"VALUES {variable} {{ {' '.join(f'wd:{qid}' for qid in ids)} }}"


def _fact(subject: str, properties: Iterable[str], value: str) -> str:
    """Any statement that is not deprecated: `wdt:` would hide former parties and leaders."""
    statement = f"{subject}_{value.removeprefix('?')}"
    choices = (
        f"{{ {statement} ps:{pid} {value} . {subject} p:{pid} {statement} }}" for pid in properties
    )
    return (
        f"{' UNION '.join(choices)} "
        f"FILTER NOT EXISTS {{ {statement} wikibase:rank wikibase:DeprecatedRank }}"
    )
