"""The sentences that name a person, from any articles."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from detente.analysis.facts.identity import name_words
from detente.errors import InputError
from detente.extraction.mentions.people import find_again, find_people, in_sentence_case
from detente.extraction.mentions.sentences import Sentence, scan_article
from detente.kb.entity import Kind
from detente.linking.matching import expand
from detente.news.words import WORD, ordinary_words
from detente.pipeline.extractor import Setup
from detente.records import LANGUAGES, Article, Mention, Person, PersonSentence
from detente.text import fold, name_key


class Keywords:
    """Each matches the start of a word, whatever its case and accents. None matches any text."""

    def __init__(self, keywords: Iterable[str] = ()) -> None:
        patterns = []
        for keyword in keywords:
            if not (key := name_key(keyword)):
                raise InputError(f"The keyword {keyword!r} has no letter or digit; leave it out.")
            patterns.append(" +".join(key.split()))
        self._pattern = re.compile(f" (?:{'|'.join(patterns)})") if patterns else None

    def __bool__(self) -> bool:
        return self._pattern is not None

    def are_in(self, text: str) -> bool:
        return not self._pattern or bool(self._pattern.search(f" {fold(text)}"))


class PeopleFinder:
    """No model reads a sentence that lacks the keywords."""

    def __init__(self, setup: Setup, keywords: Keywords) -> None:
        self._kb, self._settings, self._keywords = setup.kb, setup.settings, keywords
        self._gazetteer = functools.cache(setup.gazetteer)
        self._linker = setup.linker()

    def identify(self, listed: Person) -> Person:
        """With a QID, if the name is clearly that of one person in the knowledge base."""
        if listed.id:
            is_nameless = listed.name == listed.id
            return (self._known(listed.id) or listed) if is_nameless else listed
        winners = (self._linker.judge(listed.name, lang=lang).winner for lang in LANGUAGES)
        ids = {winner.id for winner in winners if winner and self._known(winner.id)}
        return replace(listed, id=ids.pop()) if len(ids) == 1 else listed

    def sentences(self, articles: Iterable[Article]) -> Iterator[PersonSentence]:
        wanted = [each for each in articles if self._keywords.are_in(f"{each.title} {each.text}")]
        for lang in LANGUAGES:
            scanned = [(each, self._scan(each)) for each in wanted if each.lang == lang]
            chosen = [s for _, own in scanned for s in own if self._keywords.are_in(s.text)]
            if not chosen:
                continue
            found = iter(find_people(chosen, lang, settings=self._settings))
            for article, own in scanned:
                named = [(s, next(found) if self._keywords.are_in(s.text) else []) for s in own]
                yield from self._of_article(article, named)

    def _scan(self, article: Article) -> list[Sentence]:
        longest = self._settings.max_sentence_characters
        sentences = scan_article(article, self._gazetteer(article.lang), longest=longest)
        return [in_sentence_case(each, article.lang) for each in sentences if not each.is_too_long]

    def _of_article(
        self, article: Article, named: Sequence[tuple[Sentence, list[Mention]]]
    ) -> Iterator[PersonSentence]:
        # A body gives someone's full name once, and seldom in the sentence that matters.
        words = {word for s, own in named for each in own for word in _surname(each, s)}
        named = [(s, _joined(own, find_again(s, words, article.lang))) for s, own in named]
        people = self._people(article, [each for _, own in named for each in own])
        heading = article._replace(text="")
        for sentence, mentions in named:
            if not self._keywords.are_in(sentence.text):
                continue
            mentions = [each for each in mentions if each.text in people]
            names = tuple((m.start - sentence.start, m.end - sentence.start) for m in mentions)
            places = defaultdict(list)
            for place, mention in enumerate(mentions):
                places[people[mention.text]].append(place)
            for person, own in places.items():
                yield PersonSentence(
                    person=person, text=sentence.text, names=names, own=tuple(own), article=heading
                )

    def _people(self, article: Article, mentions: Sequence[Mention]) -> dict[str, Person]:
        """Whom each name means. A party, a country or a lone ordinary word is left out."""
        ids = {each.text: each.id for each in self._linker.link(article, mentions)}
        people = {}
        for name, qid in ids.items():
            if qid is None:
                fuller = expand(name, ids) if len(name_words(name)) == 1 else []
                if len(fuller) == 1 and not ids[fuller[0]]:
                    people[name] = Person(fuller[0])
                elif name.lower() not in ordinary_words(article.lang):
                    people[name] = Person(name)
            elif person := self._known(qid):
                people[name] = person
        return people

    def _known(self, qid: str) -> Person | None:
        is_person = qid in self._kb and self._kb[qid].kind is Kind.PERSON
        return Person(self._kb[qid].label(), qid) if is_person else None


def _surname(mention: Mention, sentence: Sentence) -> list[str]:
    name = sentence.plain[mention.start - sentence.start : mention.end - sentence.start]
    return [word for word in WORD.findall(name)[-1:] if len(word) > 2 and word.istitle()]


def _joined(first: list[Mention], second: list[Mention]) -> list[Mention]:
    """In order, with those of the second that overlap none of the first."""
    new = [b for b in second if all(a.end <= b.start or b.end <= a.start for a in first)]
    return sorted(first + new, key=lambda mention: mention.start)
