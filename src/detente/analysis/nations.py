"""Which names count for a country, and why."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from detente.kb.base import KnowledgeBase, Term
from detente.kb.capitals import capital_names
from detente.kb.entity import Entity, Kind
from detente.records import Mention, Passage
from detente.text import name_key

# Wikidata's terms do not say when their holders were elected, so these two stand in for that.
TRANSITION = datetime.timedelta(days=73)
"""An executive president is taken as elected this long before the term: the least in the US."""
LONGEST_TRANSITION = datetime.timedelta(days=183)
"""Any leader is, up to this long before, in a sentence that says so."""

_SOVEREIGN_STATE = "Q3624078"
_ELECT_BEFORE = re.compile(r"(-elect|\beleit[oa]( d[aeo]s? [\w ]{2,20})?),? $", re.IGNORECASE)
_ELECT_AFTER = re.compile(r",[^,;:]{0,30}(-elect|\beleit[oa])\b", re.IGNORECASE)
_MINISTER = re.compile(
    r"\bminist(er|r[oa])\b|secretary (of|for)\b|(foreign|home|defen[cs]e) secretary"
    r"|secretári[oa] de estado|\bchancellor\b|\bvice[- ](president|premier)",
    re.IGNORECASE,
)
_NO_MINISTER = re.compile(
    r"shadow|assistant|under.?secretary|deputy secretary|secretary to|chief minister|first minister"
    r"|minister.president|plenipoten|court|tribunal|universi|\bparty\b|partido"
    r"|vice.president.*(senat|assembl|chamber|house|parl[ia]+ment|congress|câmara)",
    re.IGNORECASE,
)


class Reason(StrEnum):
    DEMONYM = "demonym"
    CAPITAL = "capital"
    LEADER = "leader"
    LEADER_ELECT = "leader-elect"
    MINISTER = "minister"


@dataclass(frozen=True, slots=True)
class Attribution:
    """A mention that counts for a country without being one of its names."""

    country: str
    reason: Reason
    office: str | None = None


class Governments:
    """Who speaks for which country on which day, going by the knowledge base alone."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._byname = cache(self._read_byname)
        self._in_office = cache(self._find_in_office)
        self._governed_by = cache(self._find_governed_by)

    def attribute(
        self, mention: Mention, passage: Passage, date: datetime.date | None
    ) -> Attribution | None:
        """None for a country's own name, and for anyone who does not speak for one."""
        kind = self._kind(mention.id)
        if kind is Kind.COUNTRY:
            return self._byname(mention.id, name_key(mention.text))
        if mention.id is None or kind is not Kind.PERSON or date is None:
            return None
        return self._in_office(mention.id, date) or self._elected(
            self._kb[mention.id], date, is_called_elect=_is_called_elect(mention, passage)
        )

    def country_of(self, actor: str, attribution: Attribution | None) -> str | None:
        if attribution:
            return attribution.country
        return actor if self._kind(actor) is Kind.COUNTRY else None

    def is_foreign_body(self, actor: str, country: str) -> bool:
        """Whether a government deals with it from outside, as with NATO but not its opposition."""
        kind = self._kind(actor)
        if kind not in (Kind.ORGANISATION, Kind.PARTY):
            return False
        homes = self._kb[actor].items("P17")
        return country not in homes if homes else kind is Kind.ORGANISATION

    def _kind(self, qid: str | None) -> Kind:
        return self._kb[qid].kind if qid is not None and qid in self._kb else Kind.OTHER

    def _read_byname(self, qid: str, written: str) -> Attribution | None:
        """Extraction links a demonym or a capital only where it stands for the government."""
        country = self._kb[qid]
        if written in map(name_key, country.names):
            return None
        if written in map(name_key, country.demonyms):
            return Attribution(qid, Reason.DEMONYM)
        if written in map(name_key, capital_names(country, self._kb)):
            return Attribution(qid, Reason.CAPITAL)
        return None

    def _find_in_office(self, person: str, date: datetime.date) -> Attribution | None:
        held = [term for term in self._kb.terms(person) if _holds_on(term, date)]
        leading = [
            Attribution(term.country, Reason.LEADER, term.office)
            for term in held
            if term.leads_country and term.country
        ]
        serving = [
            Attribution(country, Reason.MINISTER, term.office)
            for term in held
            if term.office and (country := self._governed_by(term.office))
        ]
        return self._at_home(self._kb[person], leading or serving)

    def _elected(
        self, person: Entity, date: datetime.date, *, is_called_elect: bool
    ) -> Attribution | None:
        coming = [
            Attribution(term.country, Reason.LEADER_ELECT, term.office)
            for term in self._kb.terms(person.id)
            if term.leads_country and term.country and term.start
            if date < term.start <= date + LONGEST_TRANSITION
            if is_called_elect
            or (term.start <= date + TRANSITION and self._is_executive(person.id, term.country))
        ]
        return self._at_home(person, coming)

    def _is_executive(self, person: str, country: str) -> bool:
        """Whether the person heads both the state and its government."""
        return country in self._kb and all(
            person in self._kb[country].items(head) for head in ("P6", "P35")
        )

    def _find_governed_by(self, office: str) -> str | None:
        """The country in whose national government this office is a minister's."""
        if office not in self._kb:
            return None
        entity = self._kb[office]
        if not _MINISTER.search(entity.label()) or _NO_MINISTER.search(entity.label()):
            return None
        # A region's minister has the country as P17, but the region as jurisdiction.
        places = entity.items("P1001") or entity.items("P17")
        return next((place for place in places if self._kind(place) is Kind.COUNTRY), None)

    def _at_home(self, person: Entity, claims: Iterable[Attribution]) -> Attribution | None:
        """Of a monarch's realms or a president's territories, the one that is home, if any."""
        claims = [claim for claim in claims if self._kind(claim.country) is Kind.COUNTRY]
        countries = {claim.country for claim in claims}
        led = {term.country for term in self._kb.terms(person.id) if term.leads_country}
        if (own := led.intersection(person.items("P27"))) and own.isdisjoint(countries):
            return None  # A term dated by its year alone can begin before the one it comes with.
        sovereign = {qid for qid in countries if _SOVEREIGN_STATE in self._kb[qid].items("P31")}
        for homes in (countries, countries.intersection(person.items("P27")), sovereign):
            if len(homes) == 1:
                at_home = (claim for claim in claims if claim.country in homes)
                return min(at_home, key=lambda claim: claim.office is None)
        return None


def _holds_on(term: Term, date: datetime.date) -> bool:
    return term.start is not None and term.start <= date <= (term.end or date)


def _is_called_elect(mention: Mention, passage: Passage) -> bool:
    start, end = mention.start - passage.start, mention.end - passage.start
    return bool(_ELECT_BEFORE.search(passage.text[:start]) or _ELECT_AFTER.match(passage.text, end))
