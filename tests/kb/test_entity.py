from datetime import date

import pytest

from detente.kb.base import KnowledgeBase, Term
from detente.kb.entity import Kind
from detente.kb.statements import JULIAN, Absent, Image, Time
from detente.kb.wikibase import from_record
from tests.kb.records import fact, item, person


@pytest.mark.parametrize(
    ("properties", "kind"),
    [
        ({"P31": "Q5"}, Kind.PERSON),
        ({"P31": ["Q17149090", "Q7278"]}, Kind.PARTY),
        ({"P31": ["Q515", "Q3624078"]}, Kind.COUNTRY),
        ({"P31": "Q3024240"}, Kind.COUNTRY),
        ({"P31": "Q17149090"}, Kind.ORGANISATION),
        ({"P31": "Q999", "P488": "Q7"}, Kind.ORGANISATION),
        ({"P31": "Q640506", "P488": "Q7"}, Kind.OTHER),
        ({"P31": ["Q327333", "Q294414"]}, Kind.OTHER),
        ({"P31": fact("Q5", rank="deprecated")}, Kind.OTHER),
        ({}, Kind.OTHER),
    ],
)
def test_kinds(properties, kind):
    entity = from_record(item("Q1", "Something", **properties))
    assert (entity.kind, entity.is_actor) == (kind, kind is not Kind.OTHER)


def test_a_countrys_names_leave_out_flags_and_codes():
    aliases = ["🇺🇸", "us", "US", "U.S.A.", "EUA", "CHN", "IT", "B&H", "America"]
    short = [("the States", "en"), ("États", "fr")]
    country = from_record(item("Q30", "United States", aliases=aliases, P31="Q6256", P1813=short))
    assert country.names == ("United States", "America", "EUA", "U.S.A.", "US", "the States")


def test_a_partys_initials_are_a_name():
    party = from_record(item("Q1", "Partido dos Trabalhadores", aliases=["PT", "P"], P31="Q7278"))
    assert party.names == ("Partido dos Trabalhadores", "PT")


def test_a_label_falls_back_through_mul_to_the_commonest_spelling_and_the_id():
    def labelled(**labels):
        terms = {lang: {"value": text} for lang, text in labels.items()}
        return from_record({"id": "Q1", "labels": terms})

    assert labelled(mul="Ana", pt="Anita").label() == "Ana"
    assert labelled(mul="Ana", pt="Anita").label("pt") == "Anita"
    assert labelled(ar="آنا", de="Anna", sv="Anna").names == ("Anna",)
    assert labelled(en="", pt=" Lui\u0301s\tRio\x00").label() == "Luís Rio"
    assert labelled().label() == "Q1"


@pytest.mark.parametrize(
    ("time", "earliest", "latest"),
    [
        (Time(2012, 2, 10), date(2012, 2, 10), date(2012, 2, 10)),
        (Time(2012, 2, 1, precision=10), date(2012, 2, 1), date(2012, 2, 29)),
        (Time(2012, 1, 1, precision=9), date(2012, 1, 1), date(2012, 12, 31)),
        (Time(2011, 2, 31), date(2011, 2, 28), date(2011, 2, 28)),
        (Time(1917, 10, 25, calendar=JULIAN), date(1917, 11, 7), date(1917, 11, 7)),
        (Time(-44, 3, 15), None, None),
    ],
)
def test_a_time_spans_what_its_precision_leaves_open(time, earliest, latest):
    assert (time.earliest, time.latest) == (earliest, latest)


def test_a_statement_holds_between_its_dates():
    parties = [
        fact("Q2", P580="2005-03-12", P582="2011-00-00"),
        fact("Q3", P580="somevalue", P582="novalue"),
        fact("Q4", rank="deprecated"),
    ]
    dated, undated = from_record(person("Q1", "Ana", P102=parties)).facts("P102")
    days = [date(2005, 3, 11), date(2005, 3, 12), date(2011, 12, 31), date(2012, 1, 1)]
    assert [dated.holds_on(day) for day in days] == [False, True, True, False]
    assert all(undated.holds_on(day) for day in days)
    assert undated.qualifiers == {"P580": (Absent.UNKNOWN,), "P582": (Absent.NONE,)}


def test_terms_come_from_people_and_from_countries():
    offices = [fact("Q11", P580="2001-01-01"), fact("Q10", P580="1990-01-01", P582="1991-01-01")]
    kb = KnowledgeBase.from_records(
        [
            person("Q1", "Ana", P39=offices, P570="2020-02-02"),
            item("Q10", "Minister", P17="Q45"),
            item("Q45", "Portugal", P31="Q6256", P1313="Q11", P35=fact("Q2", P580="2016-03-09")),
            item("Q46", "Lisbon", P31="Q515", P6="Q3"),
        ]
    )
    assert [
        (term.office, term.country, term.leads_country, term.end) for term in kb.terms("Q1")
    ] == [
        ("Q10", "Q45", False, date(1991, 1, 1)),
        ("Q11", "Q45", True, date(2020, 2, 2)),
    ]
    assert kb.terms("Q2") == (
        Term(office=None, country="Q45", leads_country=True, start=date(2016, 3, 9), end=None),
    )
    assert kb.terms("Q3") == ()


def test_wikidatas_own_records(shared_data):
    samples = shared_data / "kb" / "wikidata-samples"
    kb = KnowledgeBase.from_files([samples / "Q182397.json", samples / "Q8413.json"])
    assert kb["Q182397"].born == date(1964, 5, 15)
    assert all(isinstance(image, Image) for image in kb["Q182397"].values("P18"))
    assert any("P5054" in office.qualifiers for office in kb["Q182397"].facts("P39"))
    assert JULIAN in {death.calendar for death in kb["Q8413"].values("P570")}


def test_the_names_of_real_nations(shared_data):
    kb = KnowledgeBase.from_files([shared_data / "kb" / "nations.jsonl.gz"])
    names = {name for actor in kb.actors() for name in actor.names}
    assert {"US", "USA", "EUA", "UK", "UAE", "NATO", "Coreia do Norte"} <= names
    assert names.isdisjoint({"PT", "CHN", "IT", "it", "CAN", "GER", "🇵🇹"})
