"""Deciding who each mention means, or abstaining."""

import datetime
import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.kb.index import AliasIndex
from detente.linking.aliases import UserAlias
from detente.linking.candidates import EXACT, fits, is_surely_short_for
from detente.linking.census import Census, month_of
from detente.linking.matching import expand, match_expanded, match_name
from detente.linking.prominence import Standing, prominence
from detente.records import Article, Mention
from detente.text import name_key

LEAST_SHARE = 0.7
"""How much of all the weight a candidate needs, with that of some unknown person counted in."""

_SURE = 0.99
# The weight of "someone else", for each bearer of the name: many bearers mean a common name.
_STRANGER_PER_NAMESAKE = 0.002
# Up to this many actors, being in the knowledge base is itself a sign of being in the news.
_SELECT_KB = 3_000
_STRANGER_PER_SIGHTING = 0.3
_COMPATRIOT = 6.0
_REMEMBERED = 100_000


@dataclass(frozen=True, slots=True)
class Candidate:
    id: str
    share: float
    reason: str


@dataclass(frozen=True, slots=True)
class Verdict:
    candidates: tuple[Candidate, ...] = ()
    """Best first."""

    @property
    def winner(self) -> Candidate | None:
        return next((c for c in self.candidates[:1] if c.share >= LEAST_SHARE), None)


@dataclass(frozen=True, slots=True)
class _Spelling:
    """All that the letters of a name say about it."""

    fits: dict[str, float]
    match: str | None
    """Who it is, where it is a full name that only one actor bears."""


class Linker:
    def __init__(
        self,
        kb: KnowledgeBase,
        index: AliasIndex,
        *,
        census: Census | None = None,
        aliases: Iterable[UserAlias] = (),
    ) -> None:
        self._kb, self._index, self._census = kb, index, census or Census()
        self._aliases = defaultdict(list)
        for alias in aliases:
            self._aliases[name_key(alias.name)].append(alias)
        self._demonyms = defaultdict(set)
        for actor in kb.actors():
            for demonym in actor.demonyms:
                self._demonyms[name_key(demonym)].add(actor.id)
        self._spellings: dict[tuple[str, str], _Spelling] = {}
        self._weigh = functools.lru_cache(_REMEMBERED)(self._weigh_afresh)

    def prepare(self, names: Iterable[str], lang: str) -> None:
        """Look many names up in one call to the index, ahead of their use."""
        if len(self._spellings) > _REMEMBERED:
            self._spellings.clear()
        new = [key for key in set(map(name_key, names)) if (key, lang) not in self._spellings]
        for key, aliases in zip(new, self._index.lookup(new) if new else (), strict=True):
            fitting = fits(key, aliases, self._kb, lang)
            match = match_name(key, [a for a in aliases if a.entity in fitting])
            sure = [qid for qid, fit in fitting.items() if is_surely_short_for(fit)]
            if match not in sure:
                match = sure[0] if len(sure) == 1 else None
            self._spellings[key, lang] = _Spelling(fitting, match if " " in key else None)

    def subject(self, name: str, lang: str) -> str | None:
        """Whom the census should count for this name, if it is a person's full name."""
        key = name_key(name)
        spelling = self._spelling(key, lang)
        if spelling.match:
            return spelling.match if self._kb[spelling.match].kind is Kind.PERSON else None
        return key.rpartition(" ")[2] if " " in key and not spelling.fits else None

    def link(self, article: Article, mentions: Sequence[Mention]) -> list[Mention]:
        """The article's mentions, each with a QID unless the evidence is weak or divided."""
        names = {mention.text for mention in mentions}
        countries = frozenset(
            qid for name in names for qid in self._bodies(name_key(name), article.lang)
        )
        judge = functools.partial(
            self.judge,
            lang=article.lang,
            date=article.date,
            is_capture=article.date_is_capture,
            countries=countries,
        )
        alone = {name: judge(name).winner for name in names}
        # A headline may well set one Costa against another, so only the body expands a name.
        in_body = {mention.text for mention in mentions if mention.field == "text"}
        winners = {name: self._in_context(name, in_body, alone, article) for name in names}
        return [
            replace(mention, id=winner.id, confidence=round(winner.share, 3))
            if (winner := winners[mention.text])
            else mention
            for mention in mentions
        ]

    def judge(
        self,
        name: str,
        *,
        lang: str,
        date: datetime.date | None = None,
        is_capture: bool = False,
        countries: frozenset[str] = frozenset(),
    ) -> Verdict:
        """The candidates for a name on its own, beside the `countries` that its article names."""
        key = name_key(name)
        if ruling := self._ruling(key, date):
            return Verdict((Candidate(ruling.id, 1.0, "in the alias file"),) if ruling.id else ())
        return self._weigh(key, lang, date and date.replace(day=15), is_capture, countries)

    def _in_context(
        self, name: str, in_body: set[str], alone: dict[str, Candidate | None], article: Article
    ) -> Candidate | None:
        key = name_key(name)
        if self._ruling(key, article.date) or self._bodies(key, article.lang):
            return alone[name]
        fuller = [other for other in expand(name, in_body) if _may_shorten(other, key, alone)]
        if not fuller or (alone[name] and self._spelling(key, article.lang).match):
            return alone[name]
        qid = match_expanded(fuller, lambda other: (found := alone[other]) and found.id or None)
        return alone[fuller[0]] if qid else None

    def _ruling(self, key: str, date: datetime.date | None) -> UserAlias | None:
        return next((a for a in self._aliases.get(key, ()) if a.holds_on(date)), None)

    def _spelling(self, key: str, lang: str) -> _Spelling:
        if (key, lang) not in self._spellings:
            self.prepare([key], lang)
        return self._spellings[key, lang]

    def _bodies(self, key: str, lang: str) -> list[str]:
        """The countries, parties and organisations that are called exactly this."""
        named = [q for q in self._spelling(key, lang).fits if self._kb[q].kind is not Kind.PERSON]
        return sorted(named or self._demonyms.get(key, ()))

    def _weigh_afresh(
        self,
        key: str,
        lang: str,
        date: datetime.date | None,
        is_capture: bool,
        countries: frozenset[str],
    ) -> Verdict:
        spelling = self._spelling(key, lang)
        weights: dict[str, tuple[float, str]] = {}
        if bodies := self._bodies(key, lang):
            return _verdict(self._weigh_bodies(key, bodies, date), unknown=0)
        for qid, fit in spelling.fits.items():
            found = prominence(
                self._kb[qid], date, is_capture=is_capture, kb=self._kb, census=self._census
            )
            if qid == spelling.match and found.standing is not Standing.TOO_YOUNG:
                return Verdict((Candidate(qid, _SURE, "the only one with this full name"),))
            at_home = any(term.country in countries for term in self._kb.terms(qid))
            standing = found.standing.name.lower().replace("_", " ")
            reason = f"{standing}; named in full {found.sightings:.1f} times near the date"
            weights[qid] = fit * found.weight * (_COMPATRIOT if at_home else 1), reason
        strangers = self._census.near(key, month_of(date), is_capture=is_capture)
        # The larger the corpus, the more it says that a person was never named in it.
        breadth = self._census.size(month_of(date)) * max(1, len(self._kb) / _SELECT_KB)
        unknown = _STRANGER_PER_NAMESAKE * breadth * (1 + len(weights))
        if " " in key:
            unknown *= 0.1
        return _verdict(weights, unknown=unknown + _STRANGER_PER_SIGHTING * strangers)

    def _weigh_bodies(
        self, key: str, bodies: list[str], date: datetime.date | None
    ) -> dict[str, tuple[float, str]]:
        return {qid: (1.0, "called exactly this") for qid in bodies}


def _may_shorten(fuller: str, key: str, alone: dict[str, Candidate | None]) -> bool:
    """Whether `key` may stand for this fuller name: "Trump" is not short for "Trump Tower"."""
    return alone[fuller] is not None or name_key(fuller).endswith(key)


def _verdict(weights: dict[str, tuple[float, str]], *, unknown: float) -> Verdict:
    total = math.fsum(weight for weight, _ in weights.values()) + unknown
    candidates = (
        Candidate(qid, min(weight / total, _SURE), reason)
        for qid, (weight, reason) in weights.items()
    )
    return Verdict(tuple(sorted(candidates, key=lambda c: (-c.share, c.id))))
