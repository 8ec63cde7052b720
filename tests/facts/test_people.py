import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.analysis.facts.identity import Roster, merge_spellings
from detente.analysis.facts.repeats import LEAST_OVERLAP, without_repeats
from detente.errors import InputError
from detente.extraction.mentions import people
from detente.pipeline.facts.people import Keywords, PeopleFinder
from detente.pipeline.options import Options
from detente.records import Person
from tests.facts.valdoria import sentence
from tests.republic import IVAN, KB, RUI, story


def found(title, *, text=None, lang="en", keywords=()):
    finder = PeopleFinder(Options().setup(KB), Keywords(keywords))
    return [each.person for each in finder.sentences([story(title, text=text, lang=lang)])]


@pytest.mark.parametrize(
    ("title", "lang", "expected"),
    [
        ("Ivan Petrenko quits as Norland watches", "en", [Person("Ivan Petrenko", IVAN)]),
        ("GUNMEN KILLED COL JOSE LUIS HERRERA IN SANTA ANA", "en", [Person("JOSE LUIS HERRERA")]),
        ("Acme CEO Laura Donnelly to step down", "en", [Person("Laura Donnelly")]),
        ("Governo aceita demissão de Barreto Lemos", "pt", [Person("Rui Barreto Lemos", RUI)]),
        ("Ministra Joana Figueiredo demite-se do PDV", "pt", [Person("Joana Figueiredo")]),
    ],
)
def test_people_are_found_in_or_out_of_the_knowledge_base(title, lang, expected):
    assert found(title, lang=lang) == expected


def test_a_surname_takes_its_full_name_from_a_sentence_that_no_model_reads(monkeypatch):
    read, guess = [], people.guess_entities
    monkeypatch.setattr(people, "guess_entities", lambda t, *a: read.extend(t) or guess(t, *a))
    text = "The audit named Laura Donnelly and Peter Osborne. Mrs Donnelly résigned on Monday."
    assert found("Audit ends", text=text, keywords=["resign"]) == [Person("Laura Donnelly")]
    assert read == ["Mrs Donnelly résigned on Monday."]


def test_a_keyword_is_the_start_of_a_word_and_never_a_pattern():
    keywords = Keywords(["kill", "step down", "a.*z"])
    assert all(map(keywords.are_in, ("Killings rise", "He will step-down")))
    assert not any(map(keywords.are_in, ("A skill", "a step up, then down", "abcz")))
    with pytest.raises(InputError, match="no letter"):
        Keywords(["*"])


def test_a_roster_knows_fuller_names_and_doubts_lone_ones():
    roster = Roster([Person("Ana Maria Dias"), Person("Rui Vaz", "Q1")])
    sure = {
        Person("ANA DIAS"): True,
        Person("Rui de Vaz Teles"): True,
        Person("R. V.", "Q1"): True,
        Person("Rui Vaz", "Q2"): False,
        Person("Eva Dias"): False,
    }
    known = roster.recognise([*sure, Person("Dias"), Person("Maria")])
    assert {person: bool(matches) for person, matches in known.items()} == sure
    assert roster.recognise([Person("Dias")]) == {Person("Dias"): [Person("Ana Maria Dias")]}


def test_spellings_merge_only_where_they_can_be_no_one_else():
    names = ["Ana Dias", "Ana Dias", "ANA MARIA DIAS", "Rui Vaz", "Rui Gil Vaz", "Rui Sá Vaz"]
    merged = merge_spellings([sentence(f"{name} quits", name) for name in names])
    assert [each.person.name for each in merged] == ["Ana Dias"] * 3 + names[3:]


def test_a_reprinted_sentence_counts_once_as_first_printed():
    first = sentence("Ana Dias resigns over the river audit", "Ana Dias", date="2019-03-01")
    reprint = sentence("UPDATE: Ana Dias resigns over the river audit", "Ana Dias")
    other = sentence("Ana Dias denies the river audit", "Ana Dias")
    assert without_repeats([reprint, other, first]) == [first, other]


@given(st.lists(st.sets(st.sampled_from("bcdefghijk"), min_size=3), max_size=12))
def test_the_shortcut_misses_no_near_duplicate(bags):
    def are_alike(*pair):
        first, second = (set(each.text.split()) for each in pair)
        return len(first & second) / len(first | second) >= LEAST_OVERLAP

    sentences = [sentence(" ".join(["Ana", *sorted(bag)]), "Ana") for bag in bags]
    kept = without_repeats(sentences)
    assert not any(itertools.starmap(are_alike, itertools.combinations(kept, 2)))
    assert all(any(are_alike(each, other) for other in kept) for each in sentences)
    assert kept == without_repeats(sentences[::-1])
