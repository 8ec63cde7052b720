import csv
import datetime
import json
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from detente.errors import InputError
from detente.news.cleaning import make_article
from detente.news.reading import read_news
from detente.news.rows import BadRow, Row
from detente.settings import Settings

TABLE = 'title,date,lang\n"Sócrates, irritado, ataca",2011-03-23,pt\nAção de Lula,2010-02-20,pt\n'
ARTICLES = [
    make_article(title="Sócrates, irritado, ataca", date="2011-03-23", lang="pt"),
    make_article(title="Ação de Lula", date="2010-02-20", lang="pt"),
]
LINES = "".join(
    json.dumps({"title": each.title, "date": str(each.date), "lang": "pt"}, ensure_ascii=False)
    + "\n"
    for each in ARTICLES
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="news.csv", *, limit=1_000, **options):
        with xopen(tmp_path / name, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
        return list(read_news([tmp_path / name], settings=Settings(max_row_bytes=limit), **options))

    return read


def outline(rows):
    return [(row.line, row.article.title if isinstance(row, Row) else None) for row in rows]


@pytest.mark.parametrize("compression", ["", ".gz", ".bz2", ".xz", ".zst"])
@pytest.mark.parametrize(
    ("content", "suffix"), [(TABLE, ".csv"), (LINES, ".jsonl"), (TABLE, ".txt"), (LINES, "")]
)
def test_formats_and_compression(read, content, suffix, compression):
    assert [row.article for row in read(content, f"news{suffix}{compression}")] == ARTICLES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("content", [TABLE, LINES])
def test_encodings(read, content, encoding):
    assert [row.article for row in read(content.encode(encoding), "news.txt")] == ARTICLES


@pytest.mark.parametrize(
    "content",
    [
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", "\n\n,,\n"),
        "Headline\nExported on Monday\n\n" + TABLE,
        TABLE.replace("\nAção", "\ntitle,date,lang\nAção"),
        "sep=;\nTÍTULO;Data de publicação;Idioma\n"
        "Sócrates, irritado, ataca;23/03/2011;Português\nAção de Lula;20/02/2010;pt-BR\n",
        "id\tHeadline\tpublishedAt\tLanguage\n"
        "1\tSócrates, irritado, ataca\t2011-03-23T10:00Z\tpor\n2\tAção de Lula\t20100220\tPT\n",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert [row.article for row in read(content)] == ARTICLES


def test_the_best_column_that_is_filled_wins(read):
    rows = read("summary,title,content\nShort,A,Long\nShort,B,\n", lang="en")
    assert [row.article.text for row in rows] == ["Long", "Short"]


def test_a_lone_column_keeps_its_commas(read):
    assert outline(read("title\nYes, says Blair\n", lang="en")) == [(2, "Yes, says Blair")]


def test_bad_table_rows_have_their_real_lines(read):
    content = (
        'title,text,date\nA,"two\nlines",2020-01-01\n,no title,\nB,,soon\nC,x,2020-01-01,y\n'
        f"D,{'x' * 5_000},\nE\n"
    )
    rows = read(content, lang="en")
    assert outline(rows) == [(2, "A"), (4, None), (5, None), (6, None), (7, None), (8, "E")]
    for row, cause in zip(rows[1:5], ["title", "'soon'", "more cells", "MAX_ROW"], strict=True):
        assert cause in row.reason


@pytest.mark.parametrize("last", ["D", '"D, d"', 'D 5"'])
def test_an_unclosed_quote_costs_one_row(read, last):
    rows = read(f'title,lang\nA,en\n"B,en\nC,en\n{last},en\n')
    assert [type(row) for row in rows] == [Row, BadRow, Row, Row]
    assert (rows[1].line, rows[1].reason) == (3, "it has a quote that is not closed")


def test_a_file_that_quotes_nothing_keeps_its_quotes(read):
    assert outline(read('title\tlang\n"No", says Blair\ten\n')) == [(2, '"No", says Blair')]


def test_bad_json_lines(read):
    lines = ['{"title": "A"}', "", '{"title": "B', "3", '{"title": ["C"]}', "{}", "x" * 5_000]
    rows = read("\n".join([*lines, '{"Title": "D"}']), "news.jsonl", lang="en")
    assert outline(rows) == [(1, "A"), *((line, None) for line in range(3, 8)), (8, "D")]


def test_a_late_byte_in_another_encoding_costs_its_row(read):
    start = "title,text\n" + f"Sócrates,{'x' * 200_000}\n" * 6
    rows = read(start.encode() + "Ação,\nFim,\n".encode("cp1252"), lang="pt", limit=300_000)
    assert outline(rows[-2:]) == [(8, None), (9, "Fim")]
    assert "UTF-8" in rows[-2].reason


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.csv", None, "does not exist"),
        ("a.csv", b"\n \n", "is empty"),
        ("a.csv", b"title,date\n", "has no rows"),
        ("a.csv", b"name,date\nA,2020-01-01\n", "has no title column"),
        ("a.jsonl", b'{"name": "A"}\n', "on line 1, it has no title"),
        ("a.json", b'[\n{"title": "A"\n]', "not valid JSON on line 3"),
        ("a.xlsx", b"PK\3\4\0\1\2" * 20, "no readable Excel workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0\0", "save it as .xlsx"),
        ("a.png", b"\3\4\0\1\2" * 20, "not a text file"),
        ("a.parquet", b"PAR1\0\0\0\0", "cannot be read as Parquet"),
        ("a.csv.gz", b"\x1f\x8b\x08\0\0\0", "cannot be read"),
    ],
)
def test_a_wrong_file_is_refused_before_any_row(tmp_path, name, content, cause):
    (tmp_path / "good.csv").write_text(TABLE, encoding="utf-8")
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        read_news([tmp_path / "good.csv", tmp_path / name], settings=Settings())


@pytest.mark.parametrize(
    ("other", "order", "month"),
    [("13/01/2020", None, 2), ("01/13/2020", None, 1), ("", "dmy", 2), ("", "mdy", 1)],
)
def test_any_row_or_the_option_settles_day_and_month(read, other, order, month):
    rows = read(f"title,date\nA,01/02/2020\nB,{other}\n", lang="en", date_order=order)
    assert rows[0].article.date.month == month


@pytest.mark.parametrize("others", ["", "B,13/01/2020\nC,01/13/2020\n"])
def test_day_and_month_are_never_guessed(read, others):
    with pytest.raises(InputError, match=r"line 2: '01/02/2020'.*--date-order"):
        read(f"title,date\nA,01/02/2020\n{others}", lang="en")


def test_language_is_the_rows_then_the_options_then_detected(read):
    content = "title,lang\nA,fr\nO governo não aceita a proposta,\nO governo não quer,unknown\n"
    assert [row.article.lang for row in read(content, lang="English")] == ["fr", "en", "en"]
    assert [row.article.lang for row in read(content)] == ["fr", "pt", "pt"]
    with pytest.raises(InputError, match="not a language"):
        read(content, lang="xx")


@given(st.lists(st.text('ab é,;"\n\t', max_size=20), min_size=1, max_size=4))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("news") / "news.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "title"), *((text, "T") for text in texts)])
    rows = read_news([path], lang="en", settings=Settings())
    expected = [make_article(title="T", text=text, lang="en") for text in texts]
    assert [row.article for row in rows] == expected


@pytest.mark.parametrize(
    "name", ["news/pt_politics_1994-2022.jsonl.gz", "stance/politiquices_v1.jsonl"]
)
def test_real_archived_news(shared_data, name):
    rows = islice(read_news([shared_data / name], lang="pt", settings=Settings()), 5_000)
    articles = [row.article for row in rows]
    assert all(each.outlet and each.outlet != "arquivo.pt" for each in articles if each.url)
    assert all(each.date < datetime.date(2023, 1, 1) for each in articles)
    assert {each.date_is_capture for each in articles if each.original_url} == {True, False}
    assert not any("Ã£" in each.title for each in articles)
