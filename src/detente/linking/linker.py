"""Deciding who each mention means, or abstaining."""

import datetime
import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from detente.kb.base import KnowledgeBase
from detente.kb.capitals import capital_names
from detente.kb.entity import Kind
from detente.kb.index import AliasIndex
from detente.kb.statements import latest
from detente.linking.aliases import UserAlias
from detente.linking.candidates import SURNAME, GivenNames, fits
from detente.linking.census import Census, month_of
from detente.linking.matching import expand, match_expanded, match_name
from detente.linking.prominence import Prominence, Standing, prominence
from detente.linking.verdict import Candidate, Verdict
from detente.linking.vetoes import is_vetoed
from detente.records import Article, Mention
from detente.text import name_key

# The weight of "someone else", for each bearer of the name: many bearers mean a common name.
_STRANGER_PER_NAMESAKE = 0.002
# Up to this many actors, being in the knowledge base is itself a sign of being in the news.
_SELECT_KB = 3_000
_STRANGER_WITH_TWO_NAMES = 0.1
_STRANGER_PER_SIGHTING = 0.3
# For one who has held office in a country that the article names.
_COMPATRIOT = 6.0
_BODY = 20.0
_REMEMBERED = 100_000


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
        self._stand_ins: dict[str, set[str]] = defaultdict(set)
        for actor in kb.actors():
            for name in (*actor.demonyms, *capital_names(actor, kb)):
                self._stand_ins[name_key(name)].add(actor.id)
        self._ties = Counter(qid for e in kb.actors() for qid in e.items("P102") + e.items("P27"))
        self._given_names = GivenNames(kb)
        self._spellings: dict[tuple[str, str], _Spelling] = {}
        self._weigh = functools.lru_cache(_REMEMBERED)(self._weigh_afresh)

    def count_on(self, census: Census) -> None:
        if census is not self._census:
            self._census = census
            self._weigh.cache_clear()

    def prepare(self, names: Iterable[str], lang: str) -> None:
        """Look many names up in one call to the index, ahead of their use."""
        if len(self._spellings) > _REMEMBERED:
            self._spellings.clear()
        new = [key for key in set(map(name_key, names)) if (key, lang) not in self._spellings]
        for key, aliases in zip(new, self._index.lookup(new) if new else (), strict=True):
            fitting = fits(key, aliases, self._kb, lang, self._given_names)
            match = match_name(key, [a for a in aliases if a.entity in fitting])
            sure = [qid for qid, fit in fitting.items() if fit >= SURNAME]
            if match not in sure:
                match = sure[0] if len(sure) == 1 else None
            self._spellings[key, lang] = _Spelling(fitting, match if " " in key else None)

    def subject(self, name: str, lang: str) -> str | None:
        """Whom the census should count for this name, if it is a full one."""
        key = name_key(name)
        spelling = self._spelling(key, lang)
        if len(bodies := self._bodies(key, lang)) == 1:
            return bodies[0]
        if spelling.match:
            return spelling.match
        if " " not in key:
            return None
        if not spelling.fits:
            return key.rpartition(" ")[2]
        # Two surnames that relatives share count for the one who is far better known.
        winner = self.judge(name, lang=lang).winner
        return winner.id if winner else None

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
        in_body = {
            mention.text
            for mention in mentions
            if mention.field == "text" and not self._bodies(name_key(mention.text), article.lang)
        }
        winners = {name: self._in_context(name, in_body, alone, article) for name in names}
        vetoed = functools.partial(
            is_vetoed, bodies=countries, kb=self._kb, given=self._given_names
        )
        return [
            replace(mention, id=winner.id, confidence=round(winner.share, 3))
            if (winner := winners[mention.text])
            and (
                not vetoed(mention, winner.id, article)
                or self._ruling(name_key(mention.text), article.date)
            )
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
        is_full = alone[name] and self._spelling(key, article.lang).match
        if is_full or self._ruling(key, article.date):
            return alone[name]
        fuller = [other for other in expand(name, in_body) if _may_shorten(other, key, alone)]
        if not fuller:
            return alone[name]
        meanings = [alone[other] for other in fuller]
        meant, usual = match_expanded(m.id if m else None for m in meanings), alone[name]
        # A body may name a leader's wife in full, and the leader only by the surname.
        is_contested = usual and usual.id != meant and self._has_led(usual.id)
        return meanings[0] if meant and not is_contested else None

    def _has_led(self, qid: str) -> bool:
        return any(term.leads_country for term in self._kb.terms(qid))

    def _ruling(self, key: str, date: datetime.date | None) -> UserAlias | None:
        return next((a for a in self._aliases.get(key, ()) if a.holds_on(date)), None)

    def _spelling(self, key: str, lang: str) -> _Spelling:
        if (key, lang) not in self._spellings:
            self.prepare([key], lang)
        return self._spellings[key, lang]

    def _bodies(self, key: str, lang: str) -> list[str]:
        """The countries, parties and organisations that are called exactly this."""
        named = [q for q in self._spelling(key, lang).fits if self._kb[q].kind is not Kind.PERSON]
        return sorted(named or self._stand_ins.get(key) or [])

    def _weigh_afresh(
        self,
        key: str,
        lang: str,
        date: datetime.date | None,
        is_capture: bool,
        countries: frozenset[str],
    ) -> Verdict:
        spelling, bodies, month = self._spelling(key, lang), self._bodies(key, lang), month_of(date)
        people = {
            qid: prominence(
                self._kb[qid], date, is_capture=is_capture, kb=self._kb, census=self._census
            )
            for qid in spelling.fits
            if qid not in bodies
        }
        if spelling.match in people and people[spelling.match].standing is not Standing.TOO_YOUNG:
            return Verdict.from_weights({spelling.match: (1, "the only one with this full name")})
        weights = self._person_weights(key, spelling, people, countries)
        if bodies:
            # "Montenegro" is the country unless a person of that name is much in the news.
            total = _BODY * self._census.size(month)
            for qid, found in people.items():
                if found.standing is Standing.LEADS_A_COUNTRY and spelling.fits[qid] >= SURNAME:
                    weights[qid] = max(weights[qid][0], total), found.reason
            shares = Verdict.from_weights({qid: self._body_weight(qid, date) for qid in bodies})
            weights |= {body.id: (total * body.share, body.reason) for body in shares.candidates}
            return Verdict.from_weights(weights)
        # The larger the corpus, the more it says that a person was never named in it.
        breadth = self._census.size(month) * max(1, len(self._kb) / _SELECT_KB)
        unknown = _STRANGER_PER_NAMESAKE * breadth * (1 + len(weights))
        if " " in key:
            unknown *= _STRANGER_WITH_TWO_NAMES
        unknown += _STRANGER_PER_SIGHTING * self._census.near(key, month, is_capture=is_capture)
        return Verdict.from_weights(weights, unknown=unknown)

    def _person_weights(
        self,
        key: str,
        spelling: _Spelling,
        people: dict[str, Prominence],
        countries: frozenset[str],
    ) -> dict[str, tuple[float, str]]:
        # News gives a leader's relatives their full names just because the surname is taken.
        private = [p.weight for p in people.values() if p.standing is Standing.NO_KNOWN_OFFICE]
        weights = {}
        for qid, found in people.items():
            fit, weight = spelling.fits[qid], found.weight
            if fit >= SURNAME and found.is_leader:
                weight = max(weight, max(private, default=0) * found.standing.value)
            if fit < SURNAME and " " in key and not found.sightings:
                weight = 0  # Two of someone's names are more often all of someone else's.
            if any(term.country in countries for term in self._kb.terms(qid)):
                weight *= _COMPATRIOT
            weights[qid] = fit * weight, found.reason
        return weights

    def _body_weight(self, qid: str, date: datetime.date | None) -> tuple[float, str]:
        """Of the bodies that share a name, news means the one that the knowledge base is about."""
        ties = self._ties[qid] + len(self._kb[qid].statements)
        dissolved = latest(self._kb[qid].values("P576"))
        if date and dissolved and dissolved < date:
            return 1, f"called exactly this, but dissolved in {dissolved.year}"
        return (1 + ties) ** 2, f"called exactly this; {ties} facts concern it"


def _may_shorten(fuller: str, key: str, alone: dict[str, Candidate | None]) -> bool:
    """Whether `key` may stand for this fuller name: "Trump" is not short for "Trump Tower"."""
    return alone[fuller] is not None or name_key(fuller).endswith(key)
