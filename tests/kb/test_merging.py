import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.kb.base import KnowledgeBase
from tests.kb.records import fact, item, person

OFFICE = fact("Q30", P580="2015-11-26")


def kb_of(*records):
    return KnowledgeBase.from_records(records)


def known(revision=None):
    return kb_of(person("Q1", "Ana", aliases=["Anita"], revision=revision, P102="Q20", P39=OFFICE))


def test_records_given_together_are_a_union():
    second = person("Q1", "Ana Costa", P102=["Q20", "Q21"], P569="1961-07-17")
    second["claims"]["P102"][0]["id"] = "Q1$the-same-fact-under-another-id"
    ana = kb_of(person("Q1", "Ana", P102="Q20", P39=OFFICE), second, item("Q1", "A. C.", lang="pt"))
    assert set(ana["Q1"].names) == {"Ana", "Ana Costa", "A. C."}
    assert sorted(ana["Q1"].items("P102")) == ["Q20", "Q21"]
    assert ana["Q1"].facts("P39")
    assert ana["Q1"].born


def test_of_two_revisions_given_together_the_later_stands():
    later = person("Q1", "Ana", revision=2, P102="Q21")
    assert kb_of(later, person("Q1", "Ana", revision=1, P39=OFFICE)) == kb_of(later)


@pytest.mark.parametrize(("old", "new"), [(None, None), (1, 2), (1, 1), (1, None), (None, 1)])
def test_corrections_replace_stale_facts(old, new):
    ended = fact("Q30", P580="2015-11-26", P582="2024-04-02")
    correction = person("Q1", "Ana", revision=new, P102="Q21", P39=ended)
    correction["claims"]["P102"][0]["id"] = "Q1$new"
    ana = known(old).updated(kb_of(correction))["Q1"]
    assert ana.items("P102") == ("Q21",)
    assert [office.end.year for office in ana.facts("P39")] == [2024]


@pytest.mark.parametrize("revision", [None, 9])
@pytest.mark.parametrize("partial", [{"label": "Ana Costa"}, {"P569": "1961-07-17"}])
def test_a_partial_record_wipes_nothing(partial, revision):
    before = known(1)
    ana = before.updated(kb_of(item("Q1", revision=revision, **partial)))["Q1"]
    assert set(before["Q1"].statements) <= set(ana.statements)
    assert {"Ana", "Anita"} <= set(ana.names)
    assert ana != before["Q1"]


def test_only_a_whole_and_later_revision_removes_a_fact():
    def parties_after(revision):
        return known(5).updated(kb_of(person("Q1", "Ana", revision=revision)))["Q1"].items("P102")

    assert [parties_after(revision) for revision in (None, 4, 6)] == [("Q20",), ("Q20",), ()]


RECORDS = st.lists(
    st.builds(
        item,
        st.sampled_from(["Q1", "Q2"]),
        st.sampled_from([None, "Ana", "Rui"]),
        aliases=st.lists(st.sampled_from(["Ana", "Zé", "Bo"]), max_size=2),
        lang=st.sampled_from(["en", "pt", "de"]),
        revision=st.sampled_from([None, 1, 2]),
        P31=st.sampled_from([[], ["Q5"]]),
        P102=st.lists(st.sampled_from(["Q20", "Q21", "novalue"]), max_size=2),
    ),
    max_size=5,
)


@given(RECORDS, st.randoms())
def test_order_does_not_matter(records, random):
    assert kb_of(*records).digest == kb_of(*random.sample(records, len(records))).digest


@given(RECORDS, RECORDS)
def test_adding_the_same_again_changes_nothing(first, second):
    start, newer = kb_of(*first), kb_of(*second)
    assert start.updated(start).digest == start.digest
    once = start.updated(newer)
    assert once.updated(newer).digest == once.digest


def test_the_digest_follows_the_content_through_pickling():
    assert pickle.loads(pickle.dumps(known())).digest == known().digest
    assert known().digest != known().updated(kb_of(item("Q1", P102="Q21"))).digest
