"""What a stance is about, in words of its own sentence."""

import re

_LONGEST_WORDS = 12
_DAYS = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|eve\b|\d"
_MEDIA = r"(?:twitter|facebook|tv|television|radio|fox|cnn|msnbc|nbc|abc|cbs|bbc)\b"
_ACCUSES = re.compile(r"accus|acus|suspect|suspeit", re.IGNORECASE)
# Tried in order on what follows the second name. Each ends where the topic starts.
_OPENINGS = {
    "en": (
        r" (?:of|for(?! (?:the |a )?(?:first|second|third) )) ",
        rf" on (?!(?:the )?(?:{_DAYS}|{_MEDIA}))",
        r"[^,;:.]*? (?:over(?! \d)|about(?! \d)|regarding) ",
        r"['’]s? ",
    ),
    "pt": (
        r" (?:por causa|a propósito) d[eoa]s? ",
        r" (?:de|por|pel[oa]s?(?! (?:primeira|segunda|terceira) )) ",
        r"[^,;:.]*? (?:sobre|por causa d[eoa]s?|devido (?:aos?|às?|a)) ",
    ),
}
# As in "A critica a política fiscal de B": a verb, then what is B's.
_POSSESSED = {"pt": re.compile(r" [a-zà-ÿ]+a (?:[oa]s? )?((?:(?!que )[\w-]+ ){1,4}?)d[eoa] ")}
_END = re.compile(
    r"[;:(|!?]|, |(?<![A-Z])(?<![MD][rs])(?<!Mrs)\.(?: |$)"
    r"|\s[-–—]\s|(?<=[”»])"
    r"| (?:as|after|amid|but|while|says|mas|após|diz|and (?:says|urges|warns|calls)"
    r"|e (?:diz|pede|exige|defende)) "
)
_PATTERNS = {
    lang: [re.compile(opening, re.IGNORECASE) for opening in openings]
    for lang, openings in _OPENINGS.items()
}


def find_topic(between: str, after: str, lang: str) -> str | None:
    """From the text between two names and after them; None where the sentence gives no topic."""
    if after.startswith((" of ", " de ")) and not _ACCUSES.search(between):
        return None  # As in "B of the Green Party".
    for pattern in _PATTERNS[lang]:
        if opening := pattern.match(after):
            rest = after[opening.end() :]
            end = _END.search(rest)
            phrase = rest[: end.start() if end else None].strip()
            # A clause cut short can say the opposite, so a long one gives no topic.
            return phrase if 0 < len(phrase.split()) <= _LONGEST_WORDS else None
    possessed = _POSSESSED[lang].fullmatch(between) if lang in _POSSESSED else None
    return possessed[1].strip() if possessed else None
