"""What tools leave in files and folders besides the news."""

import math
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow
import pytest
from openpyxl import Workbook
from pyarrow import parquet

from detente.errors import InputError
from detente.news.reading import read_news
from detente.news.rows import Row
from detente.settings import Settings


def read(path):
    rows = read_news(path, lang="pt", settings=Settings())
    return [(r.article.title, r.article.text) if isinstance(r, Row) else str(r) for r in rows]


def test_parquet_may_hold_bytes_and_nan(tmp_path):
    table = pyarrow.table({"title": ["Rússia ataca".encode()], "text": [math.nan]})
    parquet.write_table(table, tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet") == [("Rússia ataca", "")]


def test_excels_mark_for_a_line_break_is_no_text(tmp_path):
    workbook = Workbook()
    workbook.active.append(["title"])
    workbook.active.append(["Rússia_x000D_\nataca"])
    workbook.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [("Rússia ataca", "")]


def test_a_damaged_zip_file_stops_only_itself(tmp_path):
    with ZipFile(damaged := tmp_path / "a.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", "title\n" + "Um dois\n" * 500)
    content = damaged.read_bytes()
    damaged.write_bytes(content[:35] + b"\xff" * 8 + content[43:])
    with pytest.raises(InputError, match="cannot be unpacked"):
        read(damaged)
    (tmp_path / "b.csv").write_text("title\nTrês\n")
    good, bad = read(tmp_path)
    assert (good, "a.zip: it cannot be unpacked" in bad) == (("Três", ""), True)


def test_what_a_browser_saves_beside_a_page_is_no_news(tmp_path):
    page = "<html><head><title>{}</title></head><body><p>Um texto qualquer.</p></body></html>"
    (tmp_path / "a_files").mkdir()
    (tmp_path / "a.html").write_text(page.format("Notícia"))
    (tmp_path / "a_files" / "ad.html").write_text(page.format("Anúncio"))
    assert [title for title, _ in read(tmp_path)] == ["Notícia"]
