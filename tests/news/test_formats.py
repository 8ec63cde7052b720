"""Each format and each kind of source gives the articles that a clean table does."""

import datetime
import gzip
import io
import json
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
from warcio import StatusAndHeaders, WARCWriter

from detente.errors import InputError, ServiceError
from detente.news.cleaning import make_article
from detente.news.reading import read_news
from detente.news.rows import Row
from detente.settings import Settings
from tests.kb.loopback import Reply, serving

RECORDS = [
    {"title": "Sá & Lobo não cedem", "date": "2019-03-09", "url": "https://diario.example/1"},
    {"title": "Paz elogia Sá", "date": "2019-03-10", "url": "https://diario.example/2"},
]
ARTICLES = [make_article(**record, lang="pt") for record in RECORDS]
TABLE = pd.DataFrame(RECORDS).to_csv(index=False).encode()
RSS = """<?xml version="1.0" encoding="ISO-8859-1"?><rss><channel>
<item><title>Sá &amp; Lobo não cedem</title><link>https://diario.example/1</link>
<pubDate>Sáb, 09 Mar 2019 23:30:00 -0300</pubDate></item>
<item><title><![CDATA[Paz elogia Sá]]></title><link>https://diario.example/2</link>
<pubDate>Sun, 10 Mar 2019 00:10:00 +0100</pubDate></item></channel></rss>""".encode("latin-1")
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom">
<entry><title>Sá &amp; Lobo não cedem</title><link href="https://diario.example/1"/>
<published>2019-03-09T10:00:00Z</published><updated>2020-01-01T00:00:00Z</updated></entry>
<entry><title>Paz elogia Sá</title><link href="https://diario.example/2"/>
<updated>2019-03-10T10:00:00Z</updated></entry></feed>"""
BODY = "A ministra criticou hoje o orçamento, que diz ser curto para as cheias do vale. " * 5
PAGE = f"""<!doctype html><html><head><meta charset="utf-8"><title>Paz elogia Sá</title>
<meta property="article:published_time" content="2019-03-10T10:00:00Z">
<link rel="canonical" href="https://diario.example/2"></head><body>
<nav><a href="/3">Lobo ataca Paz</a></nav><article><h1>Paz elogia Sá</h1><p>{BODY}</p></article>
</body></html>"""


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the export"])
    for record in RECORDS:
        sheet, day = book.create_sheet(), datetime.datetime.fromisoformat(record["date"])
        for row in (
            ["Export"],
            [],
            ["Título", "Data", "Link"],
            [record["title"], day, record["url"]],
        ):
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


CONTENTS = {
    "array": json.dumps(RECORDS, indent=1).encode(),
    "array on one line, UTF-16": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "reply": json.dumps({"status": "ok", "articles": RECORDS}, indent=1).encode(),
    "a reply a line": "\n".join(json.dumps({"a": {"docs": [each]}}) for each in RECORDS).encode(),
    "workbook": workbook(),
    "compressed workbook": gzip.compress(workbook()),
    "parquet": pd.DataFrame(RECORDS).astype({"date": "datetime64[s]"}).to_parquet(),
    "rss": RSS,
    "compressed rss": gzip.compress(RSS),
    "atom, UTF-16": ATOM.encode("utf-16"),
    "zip": zipped({"export/news.csv": TABLE, "__MACOSX/._news.csv": b"\0"}),
}


def read(news, *, columns=None, **limits):
    return list(read_news(news, lang="pt", columns=columns, settings=Settings(**limits)))


def articles(rows):
    return [row.article for row in rows]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="news"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("kind", CONTENTS)
def test_a_format_is_told_by_its_content(saved, kind):
    assert articles(read(saved(CONTENTS[kind]))) == ARTICLES


def test_standard_input_may_be_compressed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TABLE))))
    rows = read("-")
    assert (articles(rows), rows[0].source) == (ARTICLES, "standard input")


def test_an_address_is_fetched_and_named_in_errors():
    replies = {"/feed": Reply(RSS), "/empty": Reply(), "/gone": Reply(status=410)}
    with serving(lambda request: replies[request.path]) as address:
        assert articles(read(f"{address}/feed")) == ARTICLES
        with pytest.raises(InputError, match=f"{address}/empty is empty"):
            read(f"{address}/empty")
        with pytest.raises(ServiceError, match="HTTP 410"):
            read(f"{address}/gone")


def test_an_odd_file_in_a_folder_is_reported_and_the_rest_go_in(saved, tmp_path):
    files = {"a.csv": b"", "b/news.CSV": TABLE, ".git/c.csv": TABLE, "d.png": b"", "e.css": b""}
    for name, content in files.items():
        saved(content, name)
    empty, *rows, others = read(tmp_path)
    assert articles(rows) == ARTICLES
    assert str(empty) == f"{tmp_path}/a.csv: it is empty"
    assert "d.png: it, like 1 more, is passed over" in str(others)


def test_unclear_dates_in_a_folder_still_stop_the_work(saved, tmp_path):
    saved(b"title,date\nA,01/02/2020\n", "a.csv")
    with pytest.raises(InputError, match="--date-order"):
        read(tmp_path)


def test_a_column_can_be_named_and_then_wins(saved):
    file = saved(b"title,Linha Um,Quando,date\nwrong,Certo,,2020-01-01\n")
    [article] = articles(read(file, columns={"title": "linha_um", "date": "QUANDO"}))
    assert (article.title, article.date) == ("Certo", None)
    with pytest.raises(InputError, match="PART is one of title"):
        read(file, columns={"head": "Linha Um"})


def test_a_page_gives_its_article_without_the_menu(saved):
    assert articles(read(saved(PAGE.encode()))) == [
        make_article(**RECORDS[1], text=BODY, lang="pt")
    ]


def test_a_crawled_page_with_no_date_is_dated_by_its_capture(saved):
    crawl = io.BytesIO()
    writer = WARCWriter(crawl)
    for status in ("404 Not Found", "200 OK"):
        headers = StatusAndHeaders(status, [("Content-Type", "text/html")], protocol="HTTP/1.1")
        record = writer.create_warc_record(
            "https://diario.example/2",
            "response",
            payload=io.BytesIO(PAGE.replace("2019-03-10T10:00:00Z", "").encode()),
            http_headers=headers,
            warc_headers_dict={"WARC-Date": "2021-05-06T10:00:00Z"},
        )
        writer.write_record(record)
    [article] = articles(read(saved(crawl.getvalue())))
    assert (article.title, str(article.date)) == ("Paz elogia Sá", "2021-05-06")
    assert article.date_is_capture


def test_a_feed_that_breaks_off_says_so(saved):
    *rows, last = read(saved(RSS[: RSS.index(b"elogia")]))
    assert articles(row for row in rows if isinstance(row, Row)) == ARTICLES[:1]
    assert "may be missing" in last.reason


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(b"[\n" + b" " * 2**21),
        gzip.compress(b"<rss>" + b" " * 2**21),
        zipped({"a.csv": b" " * 2**21}),
        zipped({"[Content_Types].xml": b" " * 2**21}),
    ],
    ids=["json", "feed", "zip", "workbook"],
)
def test_what_unpacks_past_the_limit_is_refused_by_name(saved, content):
    with pytest.raises(InputError, match=r"news holds more than 1 MB.*DETENTE_MAX_DOCUMENT_MB"):
        read(saved(content), max_document_mb=1)


@pytest.mark.parametrize(
    ("name", "lang"),
    [
        ("guardian.rss", "en"),
        ("uol_pt.rss", "pt"),
        ("heise_de.atom", "de"),
        ("newsapi_everything.json", "en"),
        ("mediacloud_fr.csv", "fr"),
        ("commoncrawl.warc.gz", "es"),
        ("commoncrawl.warc.wet.gz", "es"),
    ],
)
def test_real_files(shared_data, name, lang):
    found = articles(read_news(shared_data / "formats" / name, settings=Settings()))
    assert found[0].lang == lang
    assert all(each.url and each.outlet for each in found)
    assert sum(each.date is not None for each in found) > 0.9 * len(found)
    assert not any("chars]" in each.text or "<p>" in each.text for each in found)
