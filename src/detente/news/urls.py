"""What an address tells: the outlet, the day of publication and an archive's capture."""

import datetime
import re
from typing import NamedTuple

from detente.news.dates import YEARS

_HOST = re.compile(r"https?://(?:[^/?#@]*@)?(?:www\d?\.)?([^/?#:\s]+)", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[:/]|$)", re.IGNORECASE)
# Wayback software, on any host, puts a timestamp and perhaps a mode such as "id_" before the URL.
_ARCHIVED = re.compile(
    r"/(?P<stamp>\d{14}|\d{4}\.\d\d\.\d\d-\d{6}|(?:\d{4,12}|\*|newest)(?=(?:[a-z]{2}_)?/http))"
    r"(?:[a-z]{2}_)?/(?:(?P<scheme>https?):/+|(?=(?:[\w-]+\.)+[a-z]{2,}[:/]))(?P<rest>.+)"
)
_ARCHIVE_HOSTS = re.compile(
    r"arquivo\.pt|(web\.)?archive\.(org|ph|is|today|md|li|vn|fo)|perma\.cc|webcitation\.org"
)
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"/(?P<y>\d{4})(?P<mark>[/-])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d)(?:/|$|(?<=-\d\d)[-_.])",
        r"/(?P<d>\d\d)-(?P<m>\d\d)-(?P<y>\d{4})/",
        r"/(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)(?:/|-\d{4}-)",
    )
]


class Address(NamedTuple):
    """A URL, taken apart."""

    url: str | None = None
    original: str | None = None
    """The publisher's address, where `url` is an archive's."""
    captured: datetime.date | None = None


def parse_address(url: str) -> Address:
    """Unwrap an archive's URL. What is not a web address, such as "N/A", gives nothing."""
    if not url.isprintable():
        return Address()
    if not url[:8].lower().startswith(("http://", "https://")):
        if not _BARE_ADDRESS.match(url):
            return Address()
        url = f"http://{url}"
    original, captures = None, []
    while match := _ARCHIVED.search(original or url):  # One archive may have captured another.
        original = f"{match['scheme'] or 'http'}://{match['rest']}"
        stamp = match["stamp"].replace(".", "")
        if day := _day(stamp[:4], stamp[4:6], stamp[6:8]):
            captures.append(day)
    return Address(url, original, min(captures) if captures else None)


def outlet_of(url: str) -> str | None:
    """The host without "www.", unless it is an archive that hides the publisher."""
    match = _HOST.match(url)
    host = match[1].lower() if match else None
    return None if not host or _ARCHIVE_HOSTS.fullmatch(host) else host


def date_in(url: str) -> datetime.date | None:
    """The day that a publisher put in the path, as in /2019/03/09/."""
    for pattern in _DATES:
        if match := pattern.search(url):
            day, month = match["d"], match["m"]
            if match.start("d") < match.start("y") and day != month and int(day) <= 12:
                continue  # 03-09-2019 is in March on some sites and in September on others.
            return _day(match["y"], month, day)
    return None


def _day(year: str, month: str, day: str) -> datetime.date | None:
    try:
        return datetime.date(int(year), int(month), int(day)) if int(year) in YEARS else None
    except ValueError:
        return None
