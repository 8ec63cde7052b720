import datetime
from collections import defaultdict
from itertools import pairwise

import pytest

from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.kb.starter import starter_records
from detente.text import fold

# Sources differ on whether a term starts with the election, the appointment or the oath.
LEEWAY = datetime.timedelta(days=35)
DISAGREEMENTS = {
    # The data ends his term at his suspension, and not at his resignation.
    ("Fernando Collor de Mello", "end"),
    # The data gives only the year.
    ("John Major", "start"),
    ("John Major", "end"),
    ("Margaret Thatcher", "start"),
    # Still open in the data.
    ("Marcelo Rebelo de Sousa", "end"),
    ("Shigeru Ishiba", "end"),
}


@pytest.fixture(scope="module")
def starter():
    return KnowledgeBase.from_records(starter_records())


@pytest.fixture(scope="module")
def nations(shared_data):
    return KnowledgeBase.from_files([shared_data / "kb" / "nations.jsonl.gz"])


def spellings(entity):
    return {fold(name).replace(" ", "") for name in entity.names}


def test_it_holds_countries_organisations_and_leaders(starter):
    assert sum(entity.kind is Kind.COUNTRY for entity in starter.values()) >= 193
    assert {"NATO", "OTAN"} <= set(starter["Q7184"].names)
    assert starter["Q7184"].kind is Kind.ORGANISATION
    assert starter["Q183"].label("pt") == "Alemanha"
    assert {"German", "alemão", "alemã"} == set(starter["Q183"].demonyms)
    assert {
        (term.country, term.leads_country, term.start, term.end) for term in starter.terms("Q567")
    } == {("Q183", True, datetime.date(2005, 11, 22), datetime.date(2021, 12, 8))}
    assert not any(term.leads_country for term in starter.terms("Q6294"))


def test_every_name_is_fit_for_matching(starter):
    for entity in starter.actors():
        assert {name for names in entity.aliases.values() for name in names} <= set(entity.names)


def test_ids_are_unique_and_stable(starter):
    assert len(list(starter_records())) == len(starter)
    ids = [statement.id for entity in starter.values() for statement in entity.statements]
    assert len(set(ids)) == len(ids)
    assert starter["Q567"].facts("P39")[0].id == "Q567$5dbb532d-b07c-d64c-1496-9df6d503ff14"


def test_an_office_has_one_holder_at_a_time(starter):
    terms = defaultdict(list)
    for person in starter.values():
        for fact in person.facts("P39"):
            terms[fact.value].append((fact.start, fact.end or datetime.date.max))
    for office, held in terms.items():
        days = [day for term in sorted(held) for day in term]
        assert all(earlier <= later for earlier, later in pairwise(days)), office


def test_qids_and_names_agree_with_the_nations_data(starter, nations):
    wrong = [
        (ours.id, ours.label(), nations[ours.id].names)
        for ours in starter.actors()
        if nations[ours.id].names and not spellings(ours) & spellings(nations[ours.id])
    ]
    assert wrong == []


def test_country_codes_agree_with_the_nations_data(starter, nations):
    wrong = {
        ours.label()
        for ours in starter.values()
        if ours.kind is Kind.COUNTRY and ours.values("P297") != nations[ours.id].values("P297")
    }
    assert wrong == {"Namibia"}  # The data has "NAN": a table read Namibia's NA as missing.


def test_terms_agree_with_the_nations_data(starter, nations):
    unconfirmed = set()
    for person in starter.actors():
        for ours in starter.terms(person.id):
            theirs = [term for term in nations.terms(person.id) if term.country == ours.country]
            if not any(near(ours.start, term.start) for term in theirs):
                unconfirmed.add((person.label(), "start"))
            if not any(near(ours.end, term.end) for term in theirs):
                unconfirmed.add((person.label(), "end"))
    assert unconfirmed == DISAGREEMENTS


def near(ours, theirs):
    return abs(ours - theirs) <= LEEWAY if ours and theirs else ours == theirs
