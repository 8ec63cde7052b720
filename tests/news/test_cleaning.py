import html
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.news.cleaning import make_article

ARCHIVE = "https://arquivo.pt/wayback/20190612101500/"


def article(title="T", **values):
    return make_article(title=title, lang="en", **values)


@given(st.text("abZÉçã \"'&", max_size=30).map("A{}".format))
def test_identity_ignores_how_a_title_is_typed(title):
    spellings = [
        title,
        title.upper(),
        title.replace(" ", " \xa0\t"),
        title.replace('"', "«").replace("'", "’"),
        unicodedata.normalize("NFD", title),
        html.escape(title),
    ]
    assert len({(each.id, each.story) for each in map(article, spellings)}) == 1


def test_identity_is_title_text_and_date_but_not_url():
    first = article(text="x", date="2020-01-01", url="https://example.org/1")
    later = article(text="x", date="2020-01-02")
    assert article(text="x", date="2020-01-01", url="https://example.org/2").id == first.id
    assert later.story == first.story
    assert later.id != first.id
    assert len({first.story, article(text="y").story, article("Tx").story}) == 3


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("nÃ£o Ã\xa0 CÃ¢mara", "não à Câmara"),
        ("NÃO À IRMÃ DE SÃO", "NÃO À IRMÃ DE SÃO"),
        ("AT&T &notice &amp;amp; S&oacute;crates", "AT&T &notice & Sócrates"),
        ("<b>Apple</b> <AAPL.O> rises", "Apple <AAPL.O> rises"),
        ("\u200bSo\xadros \x1b[31mwarns\x1b[0m\n", "Soros warns"),
    ],
)
def test_titles_are_mended(raw, clean):
    assert article(raw).title == clean


def test_text_keeps_its_paragraphs():
    assert article(text="<p>One  two.</p>\r\n\r\n<p>Three.</p>").text == "One two.\nThree."


@pytest.mark.parametrize(
    ("url", "stated", "day", "is_capture"),
    [
        (ARCHIVE + "http://example.pt/a", "2019-06-12", "2019-06-12", True),
        (ARCHIVE + "http://example.pt/a", None, "2019-06-12", True),
        (ARCHIVE + "http://example.pt/a", "2021-01-01", "2019-06-12", True),
        (ARCHIVE + "http://example.pt/a", "2019-03-01", "2019-03-01", False),
        (ARCHIVE + "http://example.pt/2019/03/09/a", "2019-06-12", "2019-03-09", False),
        (ARCHIVE + "http://example.pt/p/2019-03-09-A", "2019-06-12", "2019-03-09", False),
        (ARCHIVE + "http://example.pt/29-03-2019/a", "2019-06-12", "2019-03-29", False),
        (ARCHIVE + "http://example.pt/20190309-1037-a", "2019-06-12", "2019-03-09", False),
        (ARCHIVE + "http://example.pt/02-03-2019/a", "2019-06-12", "2019-06-12", True),
        (ARCHIVE + "http://example.pt/2019/12/25/a", "2019-06-12", "2019-06-12", True),
        (ARCHIVE + "http://example.pt/a?id=20190309", "2019-06-12", "2019-06-12", True),
        ("http://example.pt/2019/03/09/a", "2019-03-10", "2019-03-10", False),
        ("http://example.pt/2019/03/09/a", None, "2019-03-09", False),
        ("http://example.pt/2019/13/45/a", None, "None", False),
    ],
)
def test_dates_and_captures(url, stated, day, is_capture):
    made = article(url=url, date=stated)
    assert (str(made.date), made.date_is_capture) == (day, is_capture)


@pytest.mark.parametrize(
    "url",
    [
        ARCHIVE + "http://www.example.pt/a?b=1",
        "https://arquivo.pt/noFrame/replay/20190612101500id_/http:/www.example.pt/a?b=1",
        "https://web.archive.org/web/20190612101500/www.example.pt/a?b=1",
        "https://web.archive.org/web/2019/http://www.example.pt/a?b=1",
        "https://archive.ph/2019.06.12-101500/http://www.example.pt/a?b=1",
        f"https://web.archive.org/web/20220101000000/{ARCHIVE}http://www.example.pt/a?b=1",
    ],
)
def test_archives_are_unwrapped(url):
    made = article(url=url)
    assert (made.url, made.original_url) == (url, "http://www.example.pt/a?b=1")
    assert made.outlet == "example.pt"


@pytest.mark.parametrize(
    ("values", "outlet", "url"),
    [
        ({"url": "WWW.Example.org/a"}, "example.org", "http://WWW.Example.org/a"),
        (
            {"url": "http://a.org/20190612101500/b.html"},
            "a.org",
            "http://a.org/20190612101500/b.html",
        ),
        ({"url": "https://archive.ph/AbCdE"}, None, "https://archive.ph/AbCdE"),
        ({"url": "javascript:alert(1)", "outlet": {"name": " The  Times"}}, "The Times", None),
    ],
)
def test_outlets(values, outlet, url):
    made = article(**values)
    assert (made.outlet, made.url, made.original_url) == (outlet, url, None)
