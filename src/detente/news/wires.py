"""The tags with which news agencies send a story again, as in "REFILE-UPDATE 3-China warns"."""

import re

_UPDATE = r"UPDATE[DS]?|WRAPUP|AC?TUALIZA(?:D[AO]|ÇÃO)?"
_REPEAT = r"REFILE|RPT|REPEAT|CORRECTED|CORRECTION|CORRIG(?:E|ID[AO])|CORREC?ÇÃO|REPETE"
_NUMBERED = rf"(?:{_UPDATE}|{_REPEAT})(?: ?\d\d?)?(?: ?\(OFFICIAL\))?"
_OPENING = re.compile(rf"(?:(?:{_NUMBERED}) ?[-–—:]+ ?)+", re.IGNORECASE)
_CLOSING = re.compile(rf" ?(?:\({_NUMBERED}\)|(?:--|[–—]) ?{_NUMBERED})$", re.IGNORECASE)
_LAST_WORDS = 24


def untagged(title: str) -> tuple[str, int]:
    """The title without its tags, and a number that is higher for a later version; 0 for none."""
    start = opening.end() if (opening := _OPENING.match(title)) else 0
    end = len(title)
    if title.endswith(")") or "--" in title or not title.isascii():
        closing = _CLOSING.search(title, max(start, end - _LAST_WORDS))
        end = closing.start() if closing else end
    if end - start in (0, len(title)):
        return title, 0
    tags = title[:start] + title[end:]
    update = re.search(rf"(?:{_UPDATE}) ?(\d*)", tags, re.IGNORECASE)
    is_repeat = re.search(_REPEAT, tags, re.IGNORECASE) is not None
    return title[start:end], 2 * (int(update[1] or 1) if update else 0) + is_repeat
