"""Sentences with linked mentions in, passages with their scores and stances out."""

from collections.abc import Sequence
from dataclasses import replace

from detente.extraction.mentions.sentences import Sentence
from detente.extraction.stance.doubts import find_doubtful
from detente.extraction.stance.model import Judgement, StanceModel
from detente.extraction.stance.pairing import Question, kind_of, questions
from detente.extraction.stance.topics import find_topic
from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.models.adapter import Calibration
from detente.news.voices import voiced
from detente.records import Mention, Pair, Passage, Polarity, Stance, Voice
from detente.settings import Settings

# To act as one is no stance on each other, but it is friendly: 3 on Gerrish and Blei's scale.
_JOINT_SENTIMENT = 3.0


def read_passages(
    sentences: Sequence[tuple[Sentence, list[Mention]]],
    lang: str,
    *,
    kb: KnowledgeBase,
    model: StanceModel,
    calibration: Calibration,
    settings: Settings,
) -> list[Passage]:
    """A passage for each sentence. One with very many actors is a list, and gets no scores."""
    asked = [
        (owner, question)
        for owner, (sentence, mentions) in enumerate(sentences)
        if count_actors(mentions) <= settings.max_actors_per_sentence
        for question in questions(sentence, mentions, lang, kb)
    ]
    judgements = model.judge([question.wording for _, question in asked], lang)
    pairs: list[list[Pair]] = [[] for _ in sentences]
    owners, sure = [], []
    for (owner, question), one_way in zip(asked, judgements, strict=True):
        judgement = replace(one_way, is_mutual=question.is_mutual)
        pairs[owner].append(_pair(question, judgement))
        if not judgement.is_neutral and judgement.confidence(calibration) >= calibration.threshold:
            owners.append(owner)
            sure.append((question, judgement))
    stances: list[list[Stance]] = [[] for _ in sentences]
    doubts = find_doubtful(sure, lang, settings=settings)
    for owner, (question, judgement), is_doubtful in zip(owners, sure, doubts, strict=True):
        if not is_doubtful:
            topic = _as_written(find_topic(*question.context[1:], lang), sentences[owner][0])
            stance = _stance(question, judgement, calibration, topic)
            for each in (stance, stance.reversed()) if question.is_mutual else (stance,):
                stances[owner].append(_voiced(each, *sentences[owner], lang, kb))
    return [
        Passage(
            text=sentence.text,
            field=sentence.field,
            start=sentence.start,
            mentions=tuple(mention for mention in mentions if mention.id),
            pairs=tuple(pairs[i]),
            stances=_surest(stances[i]),
        )
        for i, (sentence, mentions) in enumerate(sentences)
    ]


def count_actors(mentions: Sequence[Mention]) -> int:
    return len({mention.id for mention in mentions if mention.id})


def _pair(question: Question, judgement: Judgement) -> Pair:
    sentiment = judgement.sentiment
    return Pair(
        first=question.first,
        second=question.second,
        support=round(judgement.probability_of(Polarity.SUPPORT), 3),
        opposition=round(judgement.probability_of(Polarity.OPPOSITION), 3),
        sentiment=max(sentiment, _JOINT_SENTIMENT) if question.is_joint else sentiment,
    )


def _stance(
    question: Question, judgement: Judgement, calibration: Calibration, topic: str | None
) -> Stance:
    first, second = question.first, question.second
    return Stance(
        source=second if judgement.is_reversed else first,
        target=first if judgement.is_reversed else second,
        polarity=judgement.polarity,
        confidence=judgement.confidence(calibration),
        sentiment=judgement.sentiment,
        topic=topic,
    )


def _voiced(
    stance: Stance, sentence: Sentence, mentions: list[Mention], lang: str, kb: KnowledgeBase
) -> Stance:
    found = voiced(
        stance,
        sentence.plain,
        start=sentence.start,
        mentions=mentions,
        lang=lang,
        opens_in_quote=sentence.opens_in_quote,
        people=[mention for mention in mentions if kind_of(mention, kb) is Kind.PERSON],
    )
    return replace(found, reporter=_as_written(found.reporter, sentence))


def _as_written(words: str | None, sentence: Sentence) -> str | None:
    """Words of the text that the models saw, in the sentence's own case."""
    start = sentence.plain.rfind(words) if words else -1
    return sentence.text[start : start + len(words)] if words and start >= 0 else words


def _surest(stances: list[Stance]) -> tuple[Stance, ...]:
    """A sentence gives one stance from one actor to another, however often it names them."""
    ranked = sorted(
        stances, key=lambda stance: (stance.voice is not Voice.HEARSAY, stance.confidence)
    )
    kept = {(stance.source.id, stance.target.id): stance for stance in ranked}
    return tuple(stance for stance in stances if stance in kept.values())
