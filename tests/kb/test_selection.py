"""The live service and a dump must give the same knowledge base."""

import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from detente.errors import InputError
from detente.kb.dump import DumpSource
from detente.kb.selection import Selection, gather
from detente.kb.wikidata.fetching import fetch_knowledge_base
from tests.kb.records import item, person, small_world, write_dump


def from_dump(path, selection):
    quiet = [].append
    return gather(DumpSource([path], progress=quiet), selection, progress=quiet)


@pytest.fixture(params=["service", "dump"])
def select(request, wikidata, clock, tmp_path):
    wikidata.put(*small_world())
    dump = write_dump(tmp_path / "dump.json", small_world())

    def run(**selection):
        if request.param == "dump":
            return from_dump(dump, Selection(**selection))
        return fetch_knowledge_base(Selection(**selection), settings=wikidata.settings, clock=clock)

    return run


def actors(kb):
    return {actor.label() for actor in kb.actors()}


def test_a_country_brings_its_politicians_and_what_they_point_to(select):
    kb = select(countries=["PT"])
    assert actors(kb) == {
        *("Portugal", "Rose Party", "Memberless Party", "Ivo Past Leader", "Joana Leader"),
        *("Ana Member", "Bruno Former", "Carla Minister", "Duarte Young"),
        *("Spanish Party", "Luís Spouse"),
    }
    assert kb["Q300"].items("P1001") == ("Q45",)
    assert kb["Q301"].facts("P571")
    label_only = {entity.label() for entity in kb.values() if not entity.statements}
    assert label_only == {"human", "Spain", "Lisbon", "School of Fish", "Mário In-Law"}


def test_nations_are_present_countries_and_main_organisations_with_their_leaders(select):
    assert actors(select(nations=True)) == {
        *("Portugal", "Ivo Past Leader", "Joana Leader", "European Union", "Union Chair"),
        *("Spain", "Spanish King", "Spanish Premier", "Other Spanish Party"),
    }


@pytest.mark.parametrize("country", ["pt", "PRT", " portugal ", "q45"])
def test_a_country_may_be_named_in_several_ways(select, country):
    assert select(countries=[country]) == select(countries=["Q45"])


def test_several_countries_and_extras(select):
    kb = select(countries=["PT", "Spain"], ids=["https://www.wikidata.org/wiki/Q105"])
    assert {"Ana Member", "Spanish Premier", "Filipe Singer"} <= actors(kb)


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"countries": ['Narnia" } #']}, "No country is called"),
        ({"countries": ["Lusitania"]}, "may be Q29 or Q45"),
        ({"countries": ["Q987"]}, "Nothing was found for Q987"),
        ({"ids": ["Ana"]}, "not a Wikidata id"),
    ],
)
def test_a_wrong_selection_says_why(select, selection, message):
    with pytest.raises(InputError, match=message):
        select(**selection)


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.permutations(small_world()[2:]), st.booleans())
def test_any_part_of_the_world_in_any_order_selects_alike(wikidata, clock, tmp_path, rest, nations):
    records = [*rest[:24], *small_world()[:2]]
    wikidata.records.clear()
    wikidata.put(*records)
    selection = Selection(countries=["PT"], nations=nations)
    fetched = fetch_knowledge_base(selection, settings=wikidata.settings, clock=clock)
    dumped = from_dump(write_dump(tmp_path / "dump.json", records), selection)
    assert [replace(entity, revision=0) for entity in fetched.values()] == list(dumped.values())


def test_memory_does_not_grow_with_the_dump(tmp_path):
    def peak(size):
        villages = (item(f"Q{10_000 + n}", f"Village {n}", P17="Q45") for n in range(size))
        foreigners = (person(f"Q{90_000 + n}", f"Deputy {n}", P39="Q302") for n in range(size))
        dump = write_dump(tmp_path / "dump.json", [*villages, *small_world(), *foreigners])
        tracemalloc.start()
        assert "Q100" in from_dump(dump, Selection(countries=["PT"]))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # The allowance is for Python's free lists; keeping the entities would take megabytes.
    small = peak(200)
    assert peak(4_000) < small + 300_000


def test_a_slice_of_a_real_dump(shared_data):
    dump = shared_data / "kb" / "wikidata-samples" / "dump-slice-99-entities.json.gz"
    kb = from_dump(dump, Selection(countries=["Chile"]))
    assert actors(kb) == {"Chile", "Augusto Pinochet", "Gabriel Gonzáles Videla"}
