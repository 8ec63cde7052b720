from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.news.ledger import Ledger
from detente.news.rows import Row
from tests.republic import day, story

IN_MEMORY = Path(":memory:")
ADDRESS = "http://example.pt/a"


def captured(title, stamp):
    return story(title, date=None, url=f"https://arquivo.pt/wayback/{stamp}000000/{ADDRESS}")


def survivors(*files):
    with Ledger(IN_MEMORY) as ledger:
        for number, articles in enumerate(files):
            ledger.add(Row(f"file{number}", line, each) for line, each in enumerate(articles))
            ledger.elect()
        return {each for chunk in ledger.chunks(ledger.numbers(), 2) for each in chunk.articles()}


def test_an_article_is_not_its_url():
    same_address = [story("One", url=ADDRESS), story("Two", url=ADDRESS)]
    assert survivors(same_address) == set(same_address)
    assert len(survivors([story("One", url=ADDRESS), story("ONE", url=f"{ADDRESS}2")])) == 1


def test_the_same_words_on_another_day_are_another_article():
    assert len(survivors([story("One"), story("One", date="2020-03-09")])) == 2


def test_the_earliest_capture_is_kept_even_from_a_later_file():
    (kept,) = survivors([captured("One", "20190612")], [captured("One", "20190401")])
    assert (kept.date, kept.date_is_capture) == (day("2019-04-01"), True)


def test_a_capture_and_an_undated_row_give_way_to_a_real_date():
    dated = story("One")
    assert survivors([captured("One", "20190612"), story("One", date=None), dated]) == {dated}


ARTICLES = st.builds(
    story,
    st.sampled_from(["One", "ONE", "Two"]),
    date=st.sampled_from([None, "2019-03-09", "2019-03-10"]),
    url=st.sampled_from([None, ADDRESS, f"https://arquivo.pt/wayback/20190310000000/{ADDRESS}"]),
    outlet=st.sampled_from([None, "A", "B"]),
)


@settings(max_examples=15)
@given(st.lists(ARTICLES, min_size=2, max_size=8), st.randoms())
def test_the_survivors_do_not_depend_on_order_or_on_files(articles, random):
    shuffled = random.sample(articles, len(articles))
    assert survivors(articles) == survivors(shuffled[:1], shuffled[1:])


def test_a_file_that_breaks_off_adds_nothing():
    def broken():
        yield from (Row("file", line, story("One")) for line in range(25_000))
        raise OSError

    with Ledger(IN_MEMORY) as ledger:
        with pytest.raises(OSError):  # noqa: PT011
            ledger.add(broken())
        assert ledger.outlets() == set()
