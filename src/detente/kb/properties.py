"""The Wikidata properties that the knowledge base keeps; it drops all others."""

from detente.kb.kinds import ORGANISATION_PROPERTIES

FAMILY = {
    "P22": "father",
    "P25": "mother",
    "P26": "spouse",
    "P40": "child",
    "P451": "unmarried partner",
    "P1038": "relative",
    "P3373": "sibling",
    "P3448": "stepparent",
}

STORED_PROPERTIES = {
    "P31": "instance of",
    "P18": "image",
    "P1813": "short name",
    # People
    "P21": "sex or gender",
    "P27": "country of citizenship",
    "P39": "position held",
    "P69": "educated at",
    "P102": "member of political party",
    "P106": "occupation",
    "P19": "place of birth",
    "P20": "place of death",
    "P569": "date of birth",
    "P570": "date of death",
    **FAMILY,
    # Countries
    "P6": "head of government",
    "P35": "head of state",
    "P36": "capital",
    "P297": "ISO 3166-1 alpha-2 code",
    "P298": "ISO 3166-1 alpha-3 code",
    "P1313": "office held by head of government",
    "P1906": "office held by head of state",
    "P1549": "demonym",
    # Parties, organisations, offices and cabinets
    "P17": "country",
    "P1001": "applies to jurisdiction",
    "P571": "inception",
    "P576": "dissolved, abolished or demolished date",
    "P580": "start time",
    "P582": "end time",
    "P155": "follows",
    "P156": "followed by",
    "P1365": "replaces",
    "P1366": "replaced by",
    **ORGANISATION_PROPERTIES,
}
