import datetime

from hypothesis import given
from hypothesis import strategies as st

from detente.linking.aliases import UserAlias
from detente.linking.learning import LabelledName, learn_aliases
from tests.republic import ELDER, YOUNGER, day


def labels(qid, *dates):
    return [LabelledName("Sequeira", qid, day(date)) for date in dates]


def test_each_namesake_gets_the_stretch_in_which_the_name_was_theirs():
    found = learn_aliases(
        labels(ELDER, "1990-01-01", "1990-06-01", "1991-01-01", "1999-01-01")
        + labels(YOUNGER, "2005-01-01", "2005-02-01", "2005-03-01")
    )
    assert found == [
        UserAlias("Sequeira", ELDER, day("1990-01-01"), day("1991-01-01")),
        UserAlias("Sequeira", YOUNGER, day("2005-01-01"), day("2005-03-01")),
    ]


def test_two_labels_teach_nothing():
    assert learn_aliases(labels(ELDER, "1990-01-01", "1990-06-01")) == []


DAYS = st.dates(datetime.date(2000, 1, 1), datetime.date(2000, 1, 20))
NAMES = st.builds(LabelledName, st.just("Sequeira"), st.sampled_from([ELDER] * 4 + [YOUNGER]), DAYS)


@given(st.lists(NAMES, min_size=6))
def test_no_alias_contradicts_a_label(names):
    for alias in learn_aliases(names):
        assert {name.id for name in names if alias.holds_on(name.date)} == {alias.id}
