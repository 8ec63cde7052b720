"""A made-up world of three countries and their officials, and sentences about it."""

import itertools
import re

from detente.kb.statements import Text
from detente.records import Extraction, Mention, Pair, Passage, Polarity, Stance
from tests.graph.samples import article, entity, fact, knowledge_base, time

NORLAND, SUDIA, ESTMARK, ISLE = (f"Q80{n}" for n in range(4))
NORA, NED, NILS, NINA, SAM, SUE, QUEEN, DUKE, EMMA, REX = (f"Q81{n}" for n in range(10))
LEAGUE, HOME_PARTY, FAR_PARTY, NORBURG, PROVINCE = (f"Q82{n}" for n in range(5))
FOREIGN_MINISTER, SENATOR, LOCAL_MINISTER, SHADOW_MINISTER = (f"Q83{n}" for n in range(4))


def _country(qid, name, *facts):
    return entity(qid, name, fact("P31", "Q3624078"), *facts, instance_of="Q6256")


def _office(qid, name, *facts):
    return entity(qid, name, fact("P17", NORLAND), *facts, instance_of="Q4164871")


def _president(person, **dates):
    return [fact(head, person, **dates) for head in ("P6", "P35")]


_MONARCHS = fact("P35", QUEEN, start="1990", end="2020"), fact("P35", DUKE, start="2021")

KB = knowledge_base(
    _country(
        NORLAND,
        "Norland",
        *_president(NORA, start="2009-01-20", end="2017-01-20"),
        *_president(NED, start="2017-01-20"),
        fact("P1549", Text("Norlandic", "en")),
        fact("P36", NORBURG),
    ),
    _country(
        SUDIA,
        "Sudia",
        fact("P6", SAM, start="2010", end="2018-06-01"),
        fact("P6", SUE, start="2018-06-01"),
        *_MONARCHS,
    ),
    _country(ESTMARK, "Estmark", fact("P6", EMMA, start="2010"), *_MONARCHS),
    entity(ISLE, "Isle", fact("P35", NORA, start="2009", end="2017-01-20"), instance_of="Q6256"),
    entity(NORBURG, "Norburg", instance_of="Q515"),
    entity(NORA, "Nora"),
    entity(NED, "Ned", fact("P27", NORLAND)),
    entity(NILS, "Nils", fact("P39", FOREIGN_MINISTER, start="2013-02-01", end="2016-12-31")),
    entity(
        NINA,
        "Nina",
        fact("P27", NORLAND),
        fact("P39", FOREIGN_MINISTER),
        *(fact("P39", job, start="2010") for job in (SENATOR, LOCAL_MINISTER, SHADOW_MINISTER)),
    ),
    entity(REX, "Rex", fact("P27", NORLAND), fact("P570", time("2020-05-01"))),
    entity(SAM, "Sam"),
    entity(SUE, "Sue"),
    entity(EMMA, "Emma"),
    entity(QUEEN, "Queen", fact("P27", ESTMARK)),
    entity(DUKE, "Duke"),
    entity(LEAGUE, "League", instance_of="Q484652"),
    entity(HOME_PARTY, "Homers", fact("P17", NORLAND), instance_of="Q7278"),
    entity(FAR_PARTY, "Farers", fact("P17", SUDIA), instance_of="Q7278"),
    _office(FOREIGN_MINISTER, "Minister of Foreign Affairs"),
    _office(SENATOR, "senator"),
    _office(LOCAL_MINISTER, "Minister of Roads", fact("P1001", PROVINCE)),
    _office(SHADOW_MINISTER, "Shadow Minister of Roads"),
)

_IDS = {each.label(): each.id for each in KB.actors()} | {"Norlandic": NORLAND, "Norburg": NORLAND}
_NAME = re.compile(rf"\b({'|'.join(_IDS)})\b")
_SENTIMENTS = {"praises": 4.0, "condemns": -4.0}
_OPENING = "Earlier news. "


def story(text, date="2016-03-09", **fields):
    """An article whose second sentence is `text`. "A praises B" and "A condemns B" are stances."""
    body, start = _OPENING + text, len(_OPENING)
    mentions = tuple(
        Mention(text=m[0], field="text", start=m.start(), end=m.end(), id=_IDS[m[0]], confidence=1)
        for m in _NAME.finditer(body)
    )
    pairs, stances = [], []
    for first, second in itertools.combinations(mentions, 2):
        sentiment = _SENTIMENTS.get(body[first.end : second.start].strip(), 0.0)
        if first.id != second.id:
            scores = {"support": max(sentiment / 5, 0), "opposition": max(-sentiment / 5, 0)}
            pairs.append(Pair(first=first, second=second, sentiment=sentiment, **scores))
        if sentiment:
            side = Polarity.SUPPORT if sentiment > 0 else Polarity.OPPOSITION
            scores = {"confidence": 0.8, "sentiment": sentiment}
            stances.append(Stance(source=first, target=second, polarity=side, **scores))
    passage = Passage(
        text=text,
        field="text",
        start=start,
        mentions=mentions,
        pairs=tuple(pairs),
        stances=tuple(stances),
    )
    written = article(fields.pop("title", text), text=body, date=date, lang="en", **fields)
    return Extraction(article=written, mentions=mentions, passages=(passage,))
