import pytest
from openpyxl import Workbook

from detente.errors import InputError
from detente.pipeline.facts.lists import from_sheet
from detente.pipeline.facts.quickstatements import Claim, commands
from detente.records import FactCandidate, Person
from tests.facts.valdoria import sentence
from tests.republic import IVAN, KB, MARTA, VALE_PARTY

PEOPLE = [Person("João Sá"), Person("Ana Lobo")]


@pytest.mark.parametrize(
    "content",
    [
        "name\nJoão Sá\nAna Lobo\n".encode(),
        "João Sá\r\n\r\n Ana\u00a0Lobo (2019) \r\nJoão Sá".encode("utf-8-sig"),
        "Demissões\n\nId;Nome;Ano\n1;Sá, João;2019\n2;Ana Lobo;2020\n;;\n".encode("cp1252"),
        "Year\tFull name\n2019\tJoão Sá\n2020\tAna Lobo\n".encode("utf-16"),
        'Name\nSá, João\n"Lobo, Ana"\n'.encode(),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "list.csv").write_bytes(content)
    assert from_sheet(path) == PEOPLE


def test_a_workbook_may_give_qids(tmp_path):
    workbook = Workbook()
    for row in (["Name", "QID"], ["Ana Lobo", "https://www.wikidata.org/wiki/Q7"], [None, "q8"]):
        workbook.active.append(row)
    workbook.save(path := tmp_path / "list.xlsx")
    assert from_sheet(path) == [Person("Ana Lobo", "Q7"), Person("Q8", "Q8")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "names no one"),
        ("name,year\n,2019\n", "names no one"),
        ("Ana Lobo;2019\n", "line 1: it has several columns"),
        ("who,year\nAna Lobo,2019\n", "calls one 'name'"),
    ],
)
def test_a_bad_list_is_refused_by_name(tmp_path, content, cause):
    (path := tmp_path / "list.csv").write_text(content)
    with pytest.raises(InputError, match=f"list.csv.*{cause}"):
        from_sheet(path)


def lines(text="Ivan joins", *, qid=IVAN, url="https://news.example/1"):
    best = sentence(text, "Ivan", qid=qid, url=url)
    candidate = FactCandidate(person=best.person, score=1, sentences=1, best=((1, best),))
    return [line.split("\t") for line in commands([candidate], Claim("P102", VALE_PARTY), KB)]


def test_a_command_cites_its_link_date_and_words():
    reference = ["S854", '"https://news.example/1"', "S577", "+2019-03-09T00:00:00Z/11"]
    assert lines() == [[IVAN, "P102", VALE_PARTY, *reference, "S1683", 'en:"Ivan joins"']]


def test_no_command_lacks_an_item_or_a_source_or_repeats_wikidata():
    assert lines(qid=None) == lines(url=None) == lines(qid=MARTA) == []


def test_a_capture_is_not_cited_as_the_date_of_publication():
    (fields,) = lines(url="https://arquivo.pt/wayback/20190301000000/https://news.example/1")
    assert "S577" not in fields


@pytest.mark.parametrize("text", ['Ivan"||Q1|P31|Q5', "Ivan\nQ1\tP31\tQ5", "Ivan /* so */"])
def test_news_cannot_become_a_command(text):
    (fields,) = lines(text, url='https://news.example/*a"||Q1')
    assert fields[3:5] == ["S854", '"https://news.example/%2Aa%22%7C%7CQ1"']
    assert "S1683" not in fields
