"""A person, party, country or anything else that the knowledge base knows."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from detente.kb.kinds import Kind, kind_of
from detente.kb.names import usable_names
from detente.kb.statements import Item, Rank, Statement, Text, Time, Value, earliest, latest

__all__ = ["LABEL_LANGUAGES", "Entity", "Kind", "Statement", "Time"]

LABEL_LANGUAGES = ("mul", "en", "en-gb", "en-us", "pt", "pt-br")
"""The languages whose names are kept, in the order in which a label falls back on them."""


@dataclass(frozen=True, kw_only=True)
class Entity:
    id: str
    labels: Mapping[str, str] = field(default_factory=dict, hash=False)
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    descriptions: Mapping[str, str] = field(default_factory=dict, hash=False)
    statements: tuple[Statement, ...] = ()
    """Deprecated ones too, since the graph mirrors Wikidata; `facts` leaves them out."""
    sitelinks: int = 0
    """How many wikis have a page on it: a measure of prominence."""
    revision: int = 0
    """Wikidata's `lastrevid`, or zero where the record did not come with one."""
    former_ids: tuple[str, ...] = ()
    """The duplicates that Wikidata has merged into this entity."""

    def label(self, lang: str = "en") -> str:
        """The label in this language, or else the nearest to it, or else the QID."""
        variants = (other for other in LABEL_LANGUAGES if other.startswith(f"{lang}-"))
        for choice in (lang, "mul", *variants, *LABEL_LANGUAGES, *sorted(self.labels)):
            if choice in self.labels:
                return self.labels[choice]
        return self.id

    def facts(self, property: str) -> tuple[Statement, ...]:  # noqa: A002
        """The statements of one property, such as "P102", that are not deprecated."""
        own = [statement for statement in self.statements if statement.property == property]
        return tuple([each for each in own if each.rank is not Rank.DEPRECATED]) if own else ()

    def values(self, property: str) -> tuple[Value, ...]:  # noqa: A002
        return tuple([statement.value for statement in self.facts(property)])

    def items(self, property: str) -> tuple[str, ...]:  # noqa: A002
        """The QIDs among the values of one property."""
        return tuple(
            [str(each.value) for each in self.facts(property) if isinstance(each.value, Item)]
        )

    def best_values(self, property: str) -> tuple[Value, ...]:  # noqa: A002
        """What `wdt:` gives: the preferred values if there are any, or else the normal ones."""
        facts = self.facts(property)
        preferred = [statement for statement in facts if statement.rank is Rank.PREFERRED]
        return tuple(statement.value for statement in preferred or facts)

    @cached_property
    def kind(self) -> Kind:
        properties = {statement.property for statement in self.statements}
        return kind_of(self.id, self.items("P31"), properties)

    @property
    def is_actor(self) -> bool:
        """Whether it can hold a stance. Offices, cabinets and cities cannot."""
        return self.kind is not Kind.OTHER

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The labels, aliases and short names that news would call it by, labels first."""
        labels = [self.labels[lang] for lang in LABEL_LANGUAGES if lang in self.labels]
        labels = labels or list(self.labels.values())
        aliases = [alias for lang in LABEL_LANGUAGES for alias in self.aliases.get(lang, ())]
        return usable_names(labels, [*aliases, *self._texts("P1813")], kind=self.kind)

    @cached_property
    def demonyms(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._texts("P1549")))

    @cached_property
    def born(self) -> datetime.date | None:
        return earliest(self.values("P569"))

    @cached_property
    def died(self) -> datetime.date | None:
        return latest(self.values("P570"))

    def _texts(self, property: str) -> list[str]:  # noqa: A002
        texts = (value for value in self.values(property) if isinstance(value, Text))
        return [value.text for value in texts if value.lang in LABEL_LANGUAGES]
