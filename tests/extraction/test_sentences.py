import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.extraction.mentions.casing import is_styled, recase
from detente.extraction.mentions.gazetteer import Gazetteer
from detente.extraction.mentions.sentences import scan_article, split_sentences
from detente.text import fold
from tests.republic import KB, story

ENGLISH = Gazetteer(KB, "en")


def sentences(text, **options):
    return [text[start:end] for start, end in split_sentences(text, **options)]


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained.", "Nobody came!", "Why?"],
        ["Mr. Teles met Gen. Petrenko on Jan. 5.", "They talked."],
        ["He flew to the U.S. on Monday."],
        ["He flew to the U.S.", "The trip was short."],
        ["George W. Teles spoke."],
        ["“We will win.”", "She left."],
        ["Growth was 2.5 percent."],
    ],
)
def test_a_body_is_split_where_a_reader_would_split_it(expected):
    assert sentences(" ".join(expected)) == expected


def test_paragraphs_that_lost_their_gap_are_parted():
    assert sentences("It rained.Nobody came\nA heading") == [
        "It rained.",
        "Nobody came",
        "A heading",
    ]


def test_a_headline_stays_whole():
    assert sentences("Teles. “Lemos mente”", is_title=True) == ["Teles. “Lemos mente”"]


@given(st.text(st.sampled_from("aB .!?\n“”é5")))
def test_splitting_loses_only_white_space(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@given(st.text(), st.sampled_from(["en", "pt"]))
def test_folding_and_recasing_keep_every_offset(text, lang):
    assert len(fold(text)) == len(recase(text, lang)) == len(text)


def test_title_case_becomes_sentence_case_but_for_names():
    headline = "Whitlock Condemns Sudavia Over Border Attack, Warns NATO"
    assert is_styled(headline, "en")
    assert recase(headline, "en") == "Whitlock condemns Sudavia over border attack, warns NATO"
    assert not is_styled("Helen Whitlock condemns Ivan Petrenko", "en")


@pytest.mark.parametrize(
    ("title", "may_hold_pair"),
    [
        ("Norland condemns Sudavia", True),
        ("Whitlock meets Petrenko", True),
        ("Norlandic troops enter Sudavia", True),
        ("Norlandic tourist dies in Sudavia", False),
        ("Helen Whitlock opens a bridge", False),
        ("Shares fall as oil slides", False),
    ],
)
def test_the_first_pass_drops_what_cannot_hold_two_actors(title, may_hold_pair):
    (sentence,) = scan_article(story(title, lang="en"), ENGLISH, longest=1_000)
    assert sentence.may_hold_pair is may_hold_pair


def test_an_overlong_sentence_is_marked_and_the_next_is_read():
    article = story("News", text="Very " * 50 + "long. Norland condemns Sudavia.", lang="en")
    _, overlong, usual = scan_article(article, ENGLISH, longest=100)
    assert overlong.is_too_long
    assert usual.may_hold_pair
