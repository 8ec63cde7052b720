"""Sentences with linked mentions in, passages with their scores and stances out."""

from collections.abc import Sequence

from detente.extraction.mentions.sentences import Sentence
from detente.extraction.stance.model import Judgement, StanceModel
from detente.extraction.stance.roles import pairs_to_score, rules_out_stance
from detente.kb.base import KnowledgeBase
from detente.models.adapter import Calibration
from detente.models.encoding import Context
from detente.records import Mention, Pair, Passage, Polarity, Stance

_Question = tuple[Mention, Mention, Context]


def read_passages(
    sentences: Sequence[tuple[Sentence, list[Mention]]],
    lang: str,
    *,
    kb: KnowledgeBase,
    model: StanceModel,
    calibration: Calibration,
    most_actors: int,
) -> list[Passage]:
    """A passage for each sentence. One with over `most_actors` is a list, and gets no scores."""
    asked = [
        _questions(sentence, mentions, kb) if count_actors(mentions) <= most_actors else []
        for sentence, mentions in sentences
    ]
    answers = iter(model.judge([context for found in asked for *_, context in found], lang))
    passages = []
    for (sentence, mentions), questions in zip(sentences, asked, strict=True):
        judged = [(question, next(answers)) for question in questions]
        passages.append(
            Passage(
                text=sentence.text,
                field=sentence.field,
                start=sentence.start,
                mentions=tuple(mention for mention in mentions if mention.id),
                pairs=tuple(_pair(first, second, answer) for (first, second, _), answer in judged),
                stances=_stances(judged, lang, calibration),
            )
        )
    return passages


def count_actors(mentions: Sequence[Mention]) -> int:
    return len({mention.id for mention in mentions if mention.id})


def _questions(sentence: Sentence, mentions: list[Mention], kb: KnowledgeBase) -> list[_Question]:
    def span(mention: Mention) -> tuple[int, int]:
        return mention.start - sentence.start, mention.end - sentence.start

    return [
        (first, second, Context.around(sentence.plain, span(first), span(second)))
        for first, second in pairs_to_score(sentence.plain, sentence.start, mentions, kb)
    ]


def _pair(first: Mention, second: Mention, judgement: Judgement) -> Pair:
    return Pair(
        first=first,
        second=second,
        support=round(judgement.probability_of(Polarity.SUPPORT), 3),
        opposition=round(judgement.probability_of(Polarity.OPPOSITION), 3),
        sentiment=round(judgement.sentiment, 2),
    )


def _stances(
    judged: list[tuple[_Question, Judgement]], lang: str, calibration: Calibration
) -> tuple[Stance, ...]:
    """Those that are sure enough, and of several from one actor to another, the surest."""
    surest: dict[tuple[str | None, str | None], Stance] = {}
    for (first, second, context), judgement in judged:
        confidence = round(judgement.confidence(calibration), 3)
        if confidence < calibration.threshold or rules_out_stance(context, lang):
            continue
        source, target = (second, first) if judgement.is_reversed else (first, second)
        rival = surest.get((source.id, target.id))
        if rival is None or confidence > rival.confidence:
            surest[source.id, target.id] = Stance(
                source=source,
                target=target,
                polarity=judgement.polarity,
                confidence=confidence,
                sentiment=round(judgement.sentiment, 2),
            )
    return tuple(surest.values())
