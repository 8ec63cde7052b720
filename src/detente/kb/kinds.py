"""What sort of thing an entity is, judged by its classes (P31)."""

from collections.abc import Collection, Set
from enum import StrEnum


class Kind(StrEnum):
    PERSON = "person"
    PARTY = "party"
    COUNTRY = "country"
    ORGANISATION = "organisation"
    OTHER = "other"


HUMAN = "Q5"
CABINET = "Q640506"
HISTORICAL_COUNTRY = "Q3024240"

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
    HISTORICAL_COUNTRY: "historical country",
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

# Listed by name, as many are the only one of their class.
MAIN_ORGANISATIONS = {
    "Q458": "European Union",
    "Q8880": "European Commission",
    "Q8886": "European Council",
    "Q8889": "European Parliament",
    "Q8896": "Council of the European Union",
    "Q8901": "European Central Bank",
    "Q1065": "United Nations",
    "Q37470": "UN Security Council",
    "Q47423": "UN General Assembly",
    "Q7801": "International Court of Justice",
    "Q47488": "International Criminal Court",
    "Q7809": "UNESCO",
    "Q7817": "WHO",
    "Q41984": "IAEA",
    "Q7804": "IMF",
    "Q7164": "World Bank",
    "Q7825": "WTO",
    "Q41550": "OECD",
    "Q7795": "OPEC",
    "Q7184": "NATO",
    "Q81299": "OSCE",
    "Q8908": "Council of Europe",
    "Q7159": "African Union",
    "Q193272": "ECOWAS",
    "Q7172": "Arab League",
    "Q217172": "Gulf Cooperation Council",
    "Q47543": "Organisation of Islamic Cooperation",
    "Q7768": "ASEAN",
    "Q485207": "Shanghai Cooperation Organisation",
    "Q7779": "Commonwealth of Independent States",
    "Q318693": "CSTO",
    "Q4173083": "Eurasian Economic Union",
    "Q123759": "Organization of American States",
    "Q4264": "Mercosur",
    "Q182500": "CPLP",
}
NON_ACTOR_CLASSES = {
    CABINET: "cabinet",
    "Q7188": "government",
    "Q4164871": "position",
    "Q294414": "public office",
    "Q515": "city",
    "Q1549591": "big city",
    "Q5119": "capital city",
    "Q3918": "university",
}
# Organisations have thousands of classes, but nearly all have one of these.
ORGANISATION_PROPERTIES = {
    "P488": "chairperson",
    "P3975": "secretary general",
    "P1142": "political ideology",
}

# The first match wins: Singapore is also a city, and Hamas also an armed group.
_CLASSES: dict[Kind, Collection[str]] = {
    Kind.PERSON: {HUMAN},
    Kind.PARTY: PARTY_CLASSES,
    Kind.COUNTRY: COUNTRY_CLASSES,
    Kind.OTHER: NON_ACTOR_CLASSES,
    Kind.ORGANISATION: ORGANISATION_CLASSES,
}


def kind_of(qid: str, classes: Collection[str], properties: Set[str]) -> Kind:
    if classes and qid in MAIN_ORGANISATIONS:
        return Kind.ORGANISATION
    for kind, members in _CLASSES.items():
        if any(member in members for member in classes):
            return kind
    if classes and not properties.isdisjoint(ORGANISATION_PROPERTIES):
        return Kind.ORGANISATION
    return Kind.OTHER
