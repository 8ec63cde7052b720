import pytest

from detente.errors import InputError
from detente.linking.aliases import UserAlias, read_aliases, write_aliases
from tests.republic import ANTONIO, KB, day

EXPECTED = (UserAlias("O Tó", ANTONIO, day("2015-11-26")), UserAlias("Lemos", None))
CLEAN = f"name,id,from\nO Tó,{ANTONIO},2015-11-26\nLemos,,\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("2015-11-26", "26/11/2015").replace(" ", "\xa0").encode(),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ("My names\n\n" + CLEAN.replace("name,id", "Name, ID")).encode(),
        CLEAN.replace(ANTONIO, f"https://www.wikidata.org/wiki/{ANTONIO}").encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    (tmp_path / "names.csv").write_bytes(content)
    assert read_aliases(tmp_path / "names.csv", KB) == EXPECTED


def test_what_a_store_keeps_reads_back(tmp_path):
    write_aliases(tmp_path / "names.csv", EXPECTED)
    assert read_aliases(tmp_path / "names.csv", KB) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("who,what\na,b\n", "needs a header row"),
        ("name,id\nTó,Q1\n", "line 2: Q1 is no actor"),
        (f"name,id\n\n,{ANTONIO}\n", "line 3: the name is empty"),
        (f"name,id,from\nTó,{ANTONIO},01/02/2015\n", "line 2: .*01/02/2015"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "names.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_aliases(tmp_path / "names.csv", KB)
