"""The relations in the Politiquices graph and in its labelled JSON Lines."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import orjson
from pyoxigraph import Literal, Store

from detente.errors import InputError
from detente.graph.terms import select
from detente.news.files import numbered_lines
from detente.records import Polarity

NEUTRAL = "other"
LABELS = {
    "ent1_supports_ent2": Polarity.SUPPORT,
    "ent2_supports_ent1": Polarity.SUPPORT,
    "ent1_opposes_ent2": Polarity.OPPOSITION,
    "ent2_opposes_ent1": Polarity.OPPOSITION,
}
MUTUAL_LABELS = {
    "mutual_agreement": ("ent1_supports_ent2", "ent2_supports_ent1"),
    "mutual_opposition": ("ent1_opposes_ent2", "ent2_opposes_ent1"),
}

Row = tuple[str, Any]
"""Where in the file it is, and its fields under the names that the JSON Lines give them."""

_QID = re.compile(r"(?:https?://www\.wikidata\.org/(?:entity|wiki)/)?(Q[1-9][0-9]*)")

# A few articles have two titles, and a relation is to come out once.
_RELATIONS = """
SELECT ?label ?ent1_id ?ent2_id ?ent1 ?ent2 ?score ?url (MIN(?titles) AS ?title)
  (MIN(?dates) AS ?date) {
  ?relation politiquices:ent1 ?ent1_id .
  OPTIONAL { ?relation politiquices:ent2 ?ent2_id }
  OPTIONAL { ?relation politiquices:type ?label }
  OPTIONAL { ?relation politiquices:ent1_str ?ent1 }
  OPTIONAL { ?relation politiquices:ent2_str ?ent2 }
  OPTIONAL { ?relation politiquices:score ?score }
  OPTIONAL {
    ?relation politiquices:url ?url
    OPTIONAL { ?url dc:title ?titles }
    OPTIONAL { ?url dc:date ?dates }
  }
} GROUP BY ?relation ?label ?ent1_id ?ent2_id ?ent1 ?ent2 ?score ?url
"""


@dataclass(frozen=True, slots=True, kw_only=True, order=True)
class Relation:
    """One judgement of one headline. Its two actors are in text order."""

    url: str
    title: str
    lang: str
    date: str
    label: str
    ids: tuple[str, str]
    """Empty where Politiquices did not link the name."""
    names: tuple[str, str]
    score: float

    @classmethod
    def from_fields(cls, fields: Any) -> Self:
        if not isinstance(fields, dict):
            raise InputError("it is not one whole JSON object")
        label, title = _text(fields, "label").lower(), _text(fields, "title")
        if label not in (NEUTRAL, *LABELS, *MUTUAL_LABELS):
            raise InputError(f"the label is {label!r}, which Politiquices does not use")
        if not title and label != NEUTRAL:
            raise InputError("it has no title")
        return cls(
            url=_text(fields, "url"),
            title=title,
            lang=_text(fields, "lang") or "pt",
            date=_text(fields, "date"),
            label=label,
            ids=(_qid(_text(fields, "ent1_id")), _qid(_text(fields, "ent2_id"))),
            names=(_text(fields, "ent1"), _text(fields, "ent2")),
            score=_score(_text(fields, "score") or "1"),
        )


def graph_rows(graph: Store) -> Iterator[Row]:
    solutions = select(graph, _RELATIONS)
    names = [variable.value for variable in solutions.variables]
    for solution in solutions:
        fields = {name: getattr(solution[name], "value", None) for name in names}
        if isinstance(title := solution["title"], Literal):
            fields["lang"] = title.language
        yield f"the relation in {fields['url']}", fields


def json_rows(path: Path, *, limit: int) -> Iterator[Row]:
    for number, line in numbered_lines(path, limit=limit):
        if line is None:
            raise InputError(
                f"{path}, line {number} is over {limit:,} characters long; "
                "give one JSON object a line, or raise DETENTE_MAX_ROW_BYTES."
            )
        if not line.isspace():
            try:
                yield f"line {number}", orjson.loads(line)
            except orjson.JSONDecodeError:
                yield f"line {number}", None


def _text(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    return "" if value is None else str(value).strip()


def _qid(text: str) -> str:
    found = _QID.fullmatch(text)
    return found[1] if found else ""


def _score(text: str) -> float:
    try:
        if 0 <= (score := float(text)) <= 1:
            return score
    except ValueError:
        pass
    raise InputError(f"the score is {text!r}, not a number from 0 to 1")
