"""How likely news of a given month is to speak of a person."""

import datetime
from dataclasses import dataclass
from enum import Enum

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity
from detente.kb.terms import Term
from detente.linking.census import Census, month_of

_ADULT_YEARS = 18
# News goes on about the dead for a while, and later only names them in full.
_MOURNING = datetime.timedelta(days=365)
_AFTER_DEATH = 0.05
# A leader is in the news from the campaign until somewhat after leaving.
_AROUND_TERM = datetime.timedelta(days=180)
# A short name goes to the best known of its bearers more often than counts alone would say.
_WINNER_TAKES_MORE = 2
_FAME_PER_FACT = 0.02
_FAME_ALREADY_EARNED = 0.4
_PRESUMED_LEADER = 0.05
_PRESUMED_OFFICIAL = 0.003


class Standing(Enum):
    """Each value multiplies a person's weight."""

    LEADS_A_COUNTRY = 12.0
    IN_OFFICE = 2.0
    ONCE_LED_A_COUNTRY = 1.8
    ONCE_IN_OFFICE = 1.2
    NO_KNOWN_OFFICE = 1.0
    YET_TO_HOLD_OFFICE = 0.5
    TOO_YOUNG = 0.0


@dataclass(frozen=True, slots=True)
class Prominence:
    sightings: float
    """How often the corpus names the person in full near the date."""
    standing: Standing
    weight: float
    is_leader: bool
    """Alive, and has led a country by the date."""

    @property
    def reason(self) -> str:
        standing = self.standing.name.lower().replace("_", " ")
        return f"{standing}; full names near the date: {self.sightings:.1f}"


def prominence(
    person: Entity,
    date: datetime.date | None,
    *,
    is_capture: bool,
    kb: KnowledgeBase,
    census: Census,
) -> Prominence:
    sightings = census.near(person.id, month_of(date), is_capture=is_capture)
    terms = kb.terms(person.id)
    current = [term for term in terms if date and _is_around(term, date)]
    standing = _standing(person, terms, current, date)
    # Wikidata says more about the famous: this stands in where the corpus is small.
    fame = _FAME_PER_FACT * (len(person.statements) + len(person.names) + person.sitelinks)
    if standing is Standing.YET_TO_HOLD_OFFICE:
        fame *= _FAME_ALREADY_EARNED
    presumed = max((_presumed(term, census, date) for term in current), default=0)
    weight = ((fame + sightings) ** _WINNER_TAKES_MORE + presumed) * standing.value
    if date and person.died and date - person.died > _MOURNING:
        return Prominence(sightings, standing, weight * _AFTER_DEATH, is_leader=False)
    is_leader = standing in (Standing.LEADS_A_COUNTRY, Standing.ONCE_LED_A_COUNTRY)
    return Prominence(sightings, standing, weight, is_leader)


def _presumed(term: Term, census: Census, date: datetime.date | None) -> float:
    """Headlines seldom give a leader's full name, but name them about as often as the country."""
    country = census.near(term.country, month_of(date)) if term.country else 0
    return (1 + country) * (_PRESUMED_LEADER if term.leads_country else _PRESUMED_OFFICIAL)


def _standing(
    person: Entity, terms: tuple[Term, ...], current: list[Term], date: datetime.date | None
) -> Standing:
    if date and person.born and date.year - person.born.year < _ADULT_YEARS:
        return Standing.TOO_YOUNG
    if any(term.leads_country for term in current):
        return Standing.LEADS_A_COUNTRY
    if current:
        return Standing.IN_OFFICE
    if date and terms and all(term.start and term.start > date for term in terms):
        return Standing.YET_TO_HOLD_OFFICE
    if any(term.leads_country for term in terms):
        return Standing.ONCE_LED_A_COUNTRY
    return Standing.ONCE_IN_OFFICE if terms else Standing.NO_KNOWN_OFFICE


def _is_around(term: Term, date: datetime.date) -> bool:
    if term.start is None:
        return False
    return term.start - date <= _AROUND_TERM and date - (term.end or date) <= _AROUND_TERM
