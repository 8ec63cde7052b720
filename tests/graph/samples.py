"""Builders of small made-up records. Nobody and nothing in them is real."""

import datetime

from detente.graph.snapshots import Snapshot
from detente.graph.terms import select
from detente.graph.vocabulary import PREFIXES
from detente.graph.writer import GraphWriter
from detente.kb.base import KnowledgeBase
from detente.kb.entity import Entity
from detente.kb.statements import DAY, MONTH, YEAR, Item, Rank, Statement, Time
from detente.records import (
    Article,
    Extraction,
    Mention,
    Pair,
    Passage,
    Polarity,
    Run,
    Stance,
    Voice,
)
from detente.text import digest

RUN = Run(id="run1", model="made-up", knowledge_base="kb1", settings="{}")

ANA, BRUNO, CARLA = "Q900001", "Q900002", "Q900003"
PARTY, OFFICE, CABINET = "Q900010", "Q900020", "Q900030"
NAMES = {ANA: "Ana Lobo", BRUNO: "Bruno Sá", CARLA: "Carla Paz"}


def article(title="Ana Lobo critica Bruno Sá", *, date="2019-03-09", lang="pt", **fields):
    story = digest(title, fields.get("text", ""))
    day = datetime.date.fromisoformat(date) if date else None
    return Article(id=digest(story, day), story=story, title=title, date=day, lang=lang, **fields)


def extraction(
    source=ANA,
    polarity="opposition",
    target=BRUNO,
    *,
    reverse=False,
    confidence=0.9,
    heard_from=None,
    **fields,
):
    """A headline with one stance, or with none if `polarity` is None.

    With `reverse` the target is named first. Other options go to `article`.
    """
    first_id, second_id = (target, source) if reverse else (source, target)
    first_name, second_name = (NAMES.get(qid, str(qid)) for qid in (first_id, second_id))
    verb = {"opposition": "critica", "support": "apoia", None: "recebe"}[polarity]
    opening = f"{first_name} {'ouve que o ' * reverse}{verb} "
    story = article(fields.pop("title", opening + second_name), **fields)
    first, second = (
        _mention(first_name, first_id, 0),
        _mention(second_name, second_id, len(opening)),
    )
    support = confidence if polarity == "support" else 0.02
    opposition = confidence if polarity == "opposition" else 0.02
    sentiment = 5 * (support - opposition)
    pair = Pair(
        first=first, second=second, support=support, opposition=opposition, sentiment=sentiment
    )
    stances = ()
    if polarity:
        stances = (
            Stance(
                source=second if reverse else first,
                target=first if reverse else second,
                polarity=Polarity(polarity),
                confidence=confidence,
                sentiment=sentiment,
                voice=Voice.HEARSAY if heard_from else Voice.ASSERTED,
                reporter=heard_from,
            ),
        )
    mentions = (first, second)
    passage = Passage(
        text=story.title, field="title", start=0, mentions=mentions, pairs=(pair,), stances=stances
    )
    return Extraction(article=story, mentions=mentions, passages=(passage,))


def _mention(name, qid, start):
    end = start + len(name)
    return Mention(text=name, field="title", start=start, end=end, id=qid, confidence=0.98)


def time(text):
    """A time as precise as it is written: "2011", "2011-06" or "2011-06-21"."""
    parts = [int(part) for part in text.split("-")]
    return Time(*parts, precision=(YEAR, MONTH, DAY)[len(parts) - 1])


def fact(name, value, *, start=None, end=None, rank="normal", **qualifiers):
    """A statement such as `fact("P39", OFFICE, start="2011", P5054=CABINET)`."""
    dates = {"P580": start and time(start), "P582": end and time(end)}
    given = {key: (_value(each),) for key, each in (qualifiers | dates).items() if each}
    return {"property": name, "value": _value(value), "rank": Rank(rank), "qualifiers": given}


def _value(value):
    return Item(value) if isinstance(value, str) and value[0] == "Q" else value


def entity(qid, label, *facts, instance_of="Q5", aliases=()):
    """A person, unless `instance_of` says otherwise (Q7278 is a party, Q6256 a country)."""
    everything = (fact("P31", instance_of), *facts)
    return Entity(
        id=qid,
        labels={"en": label, "pt": label},
        aliases={"pt": tuple(aliases)} if aliases else {},
        statements=tuple(Statement(id=f"{qid}${n}", **each) for n, each in enumerate(everything)),
    )


def knowledge_base(*entities):
    """These entities, or else three people, a party, an office and a cabinet."""
    minister = fact("P39", OFFICE, start="2015-11-26", end="2019-10", P5054=CABINET)
    cabinet_dates = fact("P571", time("2015-11-26")), fact("P576", time("2019"))
    return KnowledgeBase(
        entities
        or (
            entity(ANA, NAMES[ANA], fact("P102", PARTY, start="2011"), minister, aliases=["Lobo"]),
            entity(BRUNO, NAMES[BRUNO], fact("P102", PARTY)),
            entity(CARLA, NAMES[CARLA]),
            entity(PARTY, "Partido do Vale", instance_of="Q7278"),
            entity(OFFICE, "Minister of Rivers", instance_of="Q4164871"),
            entity(CABINET, "First Valley Government", *cabinet_dates, instance_of="Q640506"),
        )
    )


def write_store(directory, extractions=(), *, kb=None, run=RUN):
    """Add to a store, making it if need be, publish it and return its folder."""
    with GraphWriter(directory, create=True) as writer:
        writer.set_knowledge_base(knowledge_base() if kb is None else kb)
        writer.replace(list(extractions), run)
        writer.publish()
    return directory


def triples(directory):
    """All that the latest snapshot holds."""
    with Snapshot(directory) as snapshot:
        return set(snapshot.store)


def rows(directory, query):
    """The sorted answers to a SELECT, with QIDs for items and `dt:` terms cut to their name."""

    def short(term):
        return term and term.value.removeprefix(PREFIXES["wd"]).removeprefix(PREFIXES["dt"])

    with Snapshot(directory) as snapshot:
        return sorted((tuple(map(short, row)) for row in select(snapshot.store, query)), key=str)
