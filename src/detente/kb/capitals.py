"""The names of capitals, which news uses for the governments seated there."""

from collections.abc import Iterator

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity, Kind

# In the news these are the European Union and the international courts, not their hosts.
_SEATS_OF_OTHERS = {"Q239", "Q240", "Q36600"}


def capital_names(country: Entity, kb: KnowledgeBase) -> Iterator[str]:
    if country.kind is Kind.COUNTRY:
        for fact in country.facts("P36"):
            city = str(fact.value)
            if fact.end is None and city in kb and city not in _SEATS_OF_OTHERS:
                yield from kb[city].names
