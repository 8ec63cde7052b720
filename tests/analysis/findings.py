"""A little news of the made-up world, and results of every kind written to order for it."""

from dataclasses import replace

import numpy as np

from detente.analysis.camps import Camp
from detente.analysis.corpus import Corpus
from detente.analysis.events.results import EventClass, EventClasses, EventMonth, TopPath
from detente.analysis.evidence import telling_passages
from detente.analysis.findings import Findings
from detente.analysis.larn.results import ContextWord, Relation, RelationMonth, Relations
from detente.analysis.outlets import Coverage, Interval
from detente.analysis.positions.results import Estimate, Intercepts, Positions
from detente.analysis.triangles import Triangle, Triangles, TriangleTest
from detente.graph.writer import GraphWriter
from detente.pipeline.results.writing import describe_analysis, describe_results
from detente.records import Polarity
from tests.analysis.samples import month
from tests.analysis.world import EMMA, ESTMARK, KB, LEAGUE, NORA, NORLAND, REX, SAM, SUDIA, story
from tests.graph.samples import write_store

NEWS = [
    story("Norland praises Sudia", "2016-01-05"),
    story("Norlandic envoy meets Sudia", "2016-01-06"),
    story("Sudia hosts Norland", "2016-02-01", url="https://news.example/3"),
    story("Sudia condemns Norland", "2016-03-02"),
    story("Sudia condemns Norburg", "2016-03-03", date_is_capture=True),
    story("Sam condemns Nora", "2016-03-04"),
    story("Norland meets Sudia again", "2016-03-05"),
    story("Norland praises Sudia", "2016-03-06"),
    story("Estmark praises Norland", None),
]

PAIR, BACK = (NORLAND, SUDIA), (SUDIA, NORLAND)
JANUARY, FEBRUARY, MARCH = map(month, range(3))
FOR, AGAINST = Polarity.SUPPORT, Polarity.OPPOSITION

RELATIONS = Relations(
    relations=(
        Relation(lang="en", words=("condemn", "blame", "warn", "accuse", "slam"), share=0.6),
        Relation(lang="en", words=("meet", "host"), share=0.4),
    ),
    passages={},
    months={
        (PAIR, JANUARY): RelationMonth(weights=np.array([0.01, 0.99]), count=2, change_rate=None),
        (PAIR, MARCH): RelationMonth(weights=np.array([0.75, 0.25]), count=4, change_rate=0.7),
    },
    context={(PAIR, 0): (ContextWord("tariff", 1), ContextWord("border", 0.5))},
    languages={PAIR: "en"},
)
EVENTS = EventClasses(
    classes=(
        EventClass(lang="en", paths=(TopPath("condemn", 0.8), TopPath("warn", 0.2)), share=0.7),
        EventClass(lang="en", paths=(TopPath("meet with", 1),), share=0.3),
    ),
    months={(BACK, MARCH): EventMonth(mix=np.array([0.9, 0.1]), count=2)},
    passages={},
)
POSITIONS = Positions(
    mean=0,
    intercepts={NORLAND: Intercepts(0, 0), SUDIA: Intercepts(-0.5, 0.25)},
    places={NORLAND: {MARCH: (1, 0)}, SUDIA: {JANUARY: (0.5, 0), MARCH: (-1, 0.25)}},
    pairs={
        (PAIR, JANUARY): Estimate(2, 0.9, 2),
        (PAIR, FEBRUARY): Estimate(0.5, 1.1, 1),
        (PAIR, MARCH): Estimate(-3, 0.5, 5),
    },
    directed={
        (PAIR, JANUARY): Estimate(2.5, 1, 2),
        (PAIR, MARCH): Estimate(-1, 1, 2),
        (BACK, MARCH): Estimate(-3.5, 0.7, 3),
    },
    inferred={((SUDIA, ESTMARK), MARCH): 1.5},
)
_DAILY = Coverage(
    pair=PAIR,
    grouping="outlet",
    name="Daily",
    articles=5,
    sentiment=Interval(-2, 1),
    lean=None,
    relations={},
)
COVERAGE = [
    _DAILY,
    replace(_DAILY, grouping="country", name="NO", sentiment=Interval(0.25, 1)),
    replace(
        _DAILY,
        name="Post",
        articles=6,
        sentiment=Interval(1, 0.5),
        lean=Interval(2, 1.25),
        relations={0: Interval(0.3, 0.1)},
    ),
]
CAMPS = [
    Camp(year=2015, members=(NORLAND, ESTMARK, LEAGUE), lineage=1, support=9, opposition=1),
    Camp(year=2015, members=(SUDIA, SAM, REX), lineage=2, support=4, opposition=0),
    Camp(year=2016, members=(ESTMARK, NORLAND, REX, EMMA), lineage=1, support=7, opposition=2),
]
_TEST = TriangleTest(
    year=2015,
    shared=AGAINST,
    count=12,
    friendly=0.75,
    chance=0.4,
    chance_interval=(0.2, 0.6),
    p_value=0.01,
)
TRIANGLES = Triangles(
    [
        Triangle(year=2015, pair=(NORLAND, ESTMARK), third=SUDIA, shared=AGAINST, mutual=FOR),
        Triangle(year=2016, pair=(NORA, LEAGUE), third=SUDIA, shared=FOR, mutual=AGAINST),
        Triangle(year=2016, pair=(ESTMARK, NORA), third=SAM, shared=AGAINST, mutual=FOR),
    ],
    [_TEST, replace(_TEST, year=None, count=20)],
)


def write_analysed_store(directory):
    write_store(directory, NEWS, kb=KB)
    with GraphWriter(directory) as graph:
        corpus = Corpus.from_passages(graph.passages(), KB)
        hostile = [each for each in corpus.observations if each.polarity is AGAINST]
        weights = {(each.passage, each.pair): np.array([0.9, 0.1]) for each in hostile}
        changes = {(PAIR, FEBRUARY): 0.1, (PAIR, MARCH): 0.9}
        findings = Findings(
            relations=replace(RELATIONS, passages=weights),
            events=EVENTS,
            positions=POSITIONS,
            changes=changes,
            evidence=telling_passages(corpus.observations, changes),
            coverage=COVERAGE,
            camps=CAMPS,
            triangles=TRIANGLES,
        )
        analysis = describe_analysis(graph.count_passages(), KB)
        graph.replace_results(analysis, describe_results(corpus, findings, KB))
        graph.publish()
    return directory
