"""What sort of thing an entity is, judged by its classes (P31)."""

from collections.abc import Collection
from enum import StrEnum


class Kind(StrEnum):
    PERSON = "person"
    PARTY = "party"
    COUNTRY = "country"
    ORGANISATION = "organisation"
    OTHER = "other"


HUMAN = "Q5"

PARTY_CLASSES = {
    "Q7278": "political party",
    "Q6138528": "political coalition",
    "Q388602": "electoral alliance",
    "Q24649": "European political party",
    "Q848197": "parliamentary group",
    "Q233591": "communist party",
}
COUNTRY_CLASSES = {
    "Q6256": "country",
    "Q3624078": "sovereign state",
    "Q3024240": "historical country",
    "Q15634554": "state with limited recognition",
}
ORGANISATION_CLASSES = {
    "Q43229": "organization",
    "Q484652": "international organization",
    "Q245065": "intergovernmental organization",
    "Q1335818": "supranational organisation",
    "Q4120211": "regional organization",
    "Q1127126": "military alliance",
    "Q15925165": "specialized agency of the United Nations",
    "Q7210356": "political organization",
    "Q2738074": "political movement",
    "Q79913": "non-governmental organization",
    "Q163740": "nonprofit organization",
    "Q178790": "labor union",
    "Q17149090": "armed organization",
    "Q17127659": "terrorist organization",
    "Q207320": "paramilitary",
    "Q153936": "militia",
    "Q66344": "central bank",
    "Q327333": "government agency",
    "Q4830453": "business",
    "Q783794": "company",
    "Q891723": "public company",
}

# The first match wins: Hamas is both a party and an armed group.
_CLASSES: dict[Kind, Collection[str]] = {
    Kind.PERSON: {HUMAN},
    Kind.PARTY: PARTY_CLASSES,
    Kind.COUNTRY: COUNTRY_CLASSES,
    Kind.ORGANISATION: ORGANISATION_CLASSES,
}


def kind_of(classes: Collection[object]) -> Kind:
    for kind, members in _CLASSES.items():
        if any(member in members for member in classes):
            return kind
    return Kind.OTHER
