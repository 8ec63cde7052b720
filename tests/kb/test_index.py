"""The contract that both back ends of the alias index keep."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.kb.base import KnowledgeBase
from detente.kb.index import Alias, aliases_of, open_index
from detente.settings import Settings
from detente.text import name_key
from tests.kb.records import item, person

LONG_NAME = " ".join(f"Word{n}" for n in range(40))
KB = KnowledgeBase.from_records(
    [
        person("Q1", "António Costa", aliases=["António Luís Santos da Costa"]),
        person("Q2", "Pedro Costa"),
        person("Q10", "Jean-Claude O'Neill", aliases=["习近平", LONG_NAME]),
        item("Q30", "United States", aliases=["U.S.", "🇺🇸"], P31="Q6256"),
        item("Q40", "Costa Cabinet", P31="Q640506"),
        *(person(f"Q{n}", f"Maria Silva {n}") for n in range(1000, 1050)),
    ]
)


@pytest.fixture(scope="module", params=["embedded", "elasticsearch"])
def index_of(request):
    address = request.getfixturevalue("search_server") if request.param != "embedded" else None
    return lambda kb: open_index(kb, address=address, settings=Settings())


@pytest.fixture(scope="module")
def index(index_of):
    return index_of(KB)


def test_an_alias_must_have_every_word_in_any_order_case_or_accent(index):
    full, short = Alias("Q1", "António Luís Santos da Costa"), Alias("Q1", "António Costa")
    assert index.lookup(["COSTA, antonio", "Costa", "Rui Costa", "Cost"]) == [
        (short, full),
        (short, full, Alias("Q2", "Pedro Costa")),
        (),
        (),
    ]


def test_punctuation_and_other_scripts(index):
    found = index.lookup(["O’Neill", "jean claude", "习近平", "U.S"])
    assert [[alias.entity for alias in aliases] for aliases in found] == [["Q10"]] * 3 + [["Q30"]]


@pytest.mark.parametrize("name", ["", " ", "*", "🇺🇸", "Cos*", "Costa OR Silva", '"}\n{', "\ud800"])
def test_no_name_is_query_syntax(index, name):
    assert index.lookup([name]) == [()]


def test_answers_line_up_with_names_across_batches(index):
    names = [f"Silva {n}" for n in range(800, 1250)] * 2
    expected = [(f"Q{n}",) if 1000 <= n < 1050 else () for n in range(800, 1250)] * 2
    assert [tuple(alias.entity for alias in found) for found in index.lookup(names)] == expected
    assert index.lookup([]) == []


def test_a_name_of_very_many_words(index):
    essay = " ".join(f"w{n}" for n in range(5_000))
    found = index.lookup([LONG_NAME, f"{LONG_NAME} zzz", essay])
    assert found == [(Alias("Q10", LONG_NAME),), (), ()]


def test_there_is_no_cap_on_hits(index_of):
    # Past the 10,000 hits that a server gives for one search.
    many = [f"Silva {n}" for n in range(10_500)]
    kb = KnowledgeBase.from_records([person("Q1", "Rui", aliases=many)])
    [found] = index_of(kb).lookup(["Silva"])
    assert [alias.name for alias in found] == sorted(many)


def test_two_knowledge_bases_do_not_mix(index, index_of):
    other = index_of(KnowledgeBase.from_records([person("Q7", "Pedro Nuno")]))
    assert other.lookup(["Pedro"]) == [(Alias("Q7", "Pedro Nuno"),)]
    assert index.lookup(["Pedro"]) == [(Alias("Q2", "Pedro Costa"),)]


def test_an_empty_knowledge_base(index_of):
    assert index_of(KnowledgeBase()).lookup(["Costa"]) == [()]


WORDS = st.sampled_from(["Costa", "antónio", "da", "Silva", "1001", "O", "u", "S."]) | st.text()


@settings(max_examples=25)
@given(st.lists(st.lists(WORDS, max_size=3).map(" ".join), max_size=5))
def test_it_agrees_with_reading_every_alias(index, names):
    def scan(name):
        words = set(name_key(name).split())
        found = (a for a in aliases_of(KB) if words and words <= set(name_key(a.name).split()))
        return tuple(sorted(found))

    assert index.lookup(names) == list(map(scan, names))
