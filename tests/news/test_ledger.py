from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.news import ledger as ledgers
from detente.news.database import IN_MEMORY
from detente.news.entries import Choice
from detente.news.ledger import Ledger
from detente.news.rows import Row
from tests.republic import day, story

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


def test_the_same_words_a_week_or_a_year_later_are_another_article():
    dates = "2019-03-09", "2019-03-16", "2020-03-09"
    assert len(survivors([story("One", date=date) for date in dates])) == 3


def test_a_story_that_an_agency_sends_again_counts_once_from_its_first_day():
    first = story("China warns Japan: envoy")
    again = [
        story("UPDATE 3-China warns Japan -envoy"),
        story("REFILE-UPDATE 1-China warns Japan - envoy", date="2019-03-10"),
        story("RPT-China warns Japan: envoy", date="2019-03-12"),
    ]
    assert survivors(again, [first]) == {first}


def test_of_an_agencys_versions_the_last_body_stands():
    last = story("CORRECTED-UPDATE 2-One", text="Nine died.", date="2019-03-10")
    earlier = [story("One", text="Two died."), story("UPDATE 2-One", text="Ten died.")]
    assert survivors(earlier, [last]) == {last}


def test_a_columns_title_over_other_bodies_is_no_duplicate():
    days = [story("Letters", text=f"Letter {n}", date=f"2019-03-0{n}") for n in (1, 2, 3)]
    assert survivors(days) == set(days)


def test_a_correction_outranks_the_update_of_the_day_before():
    corrected = story("CORRECTED-One", text="Nine died.", date="2019-03-10")
    assert survivors([story("UPDATE 1-One", text="Ten died."), corrected]) == {corrected}


def test_daily_updates_and_other_outlets_bodies_all_stand():
    daily = [story("Update: war", text=f"Day {n}", date=f"2019-03-0{n}") for n in (1, 2, 3)]
    own = [story("One", text="Ours.", outlet="A"), story("UPDATE 2-One", text="Wire.", outlet="B")]
    assert survivors(daily + own) == {*daily, *own}


def test_one_page_counts_once_whatever_changed_in_its_body():
    first, later = (
        story("One", text=f"{n} comments", date=None, url=captured("One", f"2019030{n}").url)
        for n in (5, 6)
    )
    assert survivors([later, first]) == {first}
    page = story("Two", text="The body.", url=ADDRESS)
    assert survivors([story("Two", url=ADDRESS), page]) == {page}


def test_captures_in_between_do_not_join_two_publications():
    captures = [captured("One", f"201903{n}") for n in (12, 16, 20)]
    published = [story("One"), story("One", date="2019-03-24")]
    assert survivors(captures + published) == set(published)


def test_forgetting_an_article_takes_its_copies_but_not_its_namesake():
    first, later = story("One"), story("One", date="2020-03-09")
    with Ledger(IN_MEMORY) as ledger:
        copy = story("RPT-One", date="2019-03-10")
        ledger.add(Row("file", line, each) for line, each in enumerate([first, copy, later]))
        ledger.elect()
        assert ledger.forget(Choice(articles=(first.id,))) == 2
        ledger.elect()
        assert ledger.chunk(ledger.numbers()).articles() == [later]


def test_the_earliest_capture_is_kept_even_from_a_later_file():
    (kept,) = survivors([captured("One", "20190612")], [captured("One", "20190401")])
    assert (kept.date, kept.date_is_capture) == (day("2019-04-01"), True)


def test_a_capture_and_an_undated_row_give_way_to_a_real_date():
    dated = story("One")
    assert survivors([captured("One", "20190612"), story("One", date=None), dated]) == {dated}


ARTICLES = st.builds(
    story,
    st.sampled_from(["One", "ONE", "UPDATE 2-One", "RPT-One", "Two"]),
    text=st.sampled_from(["", "A body.", "Another."]),
    date=st.sampled_from([None, "2019-03-09", "2019-03-10", "2019-03-15", "2019-03-20"]),
    url=st.sampled_from([None, ADDRESS, f"https://arquivo.pt/wayback/20190310000000/{ADDRESS}"]),
    outlet=st.sampled_from([None, "A", "B"]),
)


@settings(max_examples=15)
@given(st.lists(ARTICLES, min_size=2, max_size=8), st.randoms())
def test_the_survivors_do_not_depend_on_order_or_on_files(articles, random):
    shuffled = random.sample(articles, len(articles))
    at_once = survivors(articles)
    with patch.object(ledgers, "_ROWS_PER_ELECTION", 3):
        assert at_once == survivors(shuffled[:1], shuffled[1:])
    assert len({each.id for each in at_once}) == len(at_once)


def test_a_file_that_breaks_off_adds_nothing():
    def broken():
        yield from (Row("file", line, story("One")) for line in range(25_000))
        raise OSError

    with Ledger(IN_MEMORY) as ledger:
        with pytest.raises(OSError):  # noqa: PT011
            ledger.add(broken())
        assert ledger.outlets() == set()
