"""Who held which office when, from people's P39 and from countries' P6 and P35."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from detente.kb.entity import Entity, Kind
from detente.kb.statements import Item, Statement


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    office: str | None
    """None where only the country's record tells of the term."""
    country: str | None
    leads_country: bool
    """Head of state or of government."""
    start: datetime.date | None
    end: datetime.date | None
    """The holder's death, where the term was left open."""


def find_terms(entities: Mapping[str, Entity]) -> dict[str, tuple[Term, ...]]:
    """Each office holder's terms, earliest first."""
    countries = [entity for entity in entities.values() if entity.kind is Kind.COUNTRY]
    top_offices = {
        office: country.id
        for country in countries
        for office in country.items("P1313") + country.items("P1906")
    }
    terms: defaultdict[str, dict[Term, None]] = defaultdict(dict)

    def add(holder: str, fact: Statement, office: str | None, country: str | None) -> None:
        died = entities[holder].died if holder in entities else None
        leads = office is None or office in top_offices
        end = fact.end or died
        term = Term(office=office, country=country, leads_country=leads, start=fact.start, end=end)
        terms[holder][term] = None

    for person in entities.values():
        for fact in person.facts("P39"):
            if isinstance(fact.value, Item):
                office = str(fact.value)
                stated = entities[office].items("P17") if office in entities else ()
                add(person.id, fact, office, stated[0] if stated else top_offices.get(office))
    for country in countries:
        for fact in country.facts("P6") + country.facts("P35"):
            if isinstance(fact.value, Item):
                add(str(fact.value), fact, None, country.id)
    return {
        holder: tuple(sorted(held, key=lambda term: term.start or datetime.date.min))
        for holder, held in terms.items()
    }
