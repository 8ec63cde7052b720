"""Telling the news that is too short to say anything, or is of sport, shows and celebrities."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from detente.errors import InputError
from detente.news.sheets import read_sheet
from detente.news.wires import untagged
from detente.records import Article
from detente.text import fold, name_key, tidy

BUNDLED_LIST = Path(__file__).with_name("leave_out.csv")

_COLUMNS = ("where", "words")
_PLACES = ("title", "label", "url")
# "Soccer-Spain beat Italy", but not "Soccer-mad Brazil votes".
_LABEL = re.compile(r"([\w ]{2,30}?) ?[-–—:|/]\s?(?![a-z])")


@dataclass(frozen=True)
class Screen:
    entries: tuple[tuple[str, str], ...] = ()
    """Each is one of `_PLACES`, with the words that rule an article out there."""
    least_words: int = 1

    @classmethod
    def from_disk(cls, path: Path, *, least_words: int) -> Self:
        entries = set()
        for number, row in read_sheet(path, needs=_COLUMNS):
            where, words = (tidy(row.get(column, "")).lower() for column in _COLUMNS)
            if where not in _PLACES or not name_key(words):
                raise InputError(
                    f"{path}, line {number}: give title, label or url, and then some words."
                )
            entries.add((where, words.strip("/") if where == "url" else name_key(words)))
        return cls(tuple(sorted(entries)), least_words)

    def to_disk(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([_COLUMNS, *self.entries])

    def leaves_out(self, article: Article) -> bool:
        title = untagged(article.title)[0] if article.revision else article.title
        words, url = fold(title).split(), article.original_url or article.url
        if len(words) < self.least_words and len(words + article.text.split()) < self.least_words:
            return True
        if not self._first_words.isdisjoint(words):
            padded, label = f" {' '.join(words)} ", _LABEL.match(title)
            if label and name_key(label[1]) in self._lists["label"]:
                return True
            if any(f" {phrase} " in padded for phrase in self._lists["title"]):
                return True
        return bool(url and self._sections.search(url.lower().partition("?")[0]))

    @cached_property
    def _lists(self) -> dict[str, set[str]]:
        return {place: {words for at, words in self.entries if at == place} for place in _PLACES}

    @cached_property
    def _first_words(self) -> set[str]:
        """Few titles have any, which spares the rest a closer look."""
        return {words.split()[0] for where, words in self.entries if where != "url"}

    @cached_property
    def _sections(self) -> re.Pattern[str]:
        """A folder or a part of the host. The page's own name only repeats its title."""
        sections = "|".join(map(re.escape, self._lists["url"])) or "(?!)"
        return re.compile(rf"[/.](?:{sections})[./]")
