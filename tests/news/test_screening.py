import pytest

from detente.errors import InputError
from detente.news.screening import BUNDLED_LIST, Screen
from detente.news.wires import untagged
from tests.republic import story

SCREEN = Screen.from_disk(BUNDLED_LIST, least_words=3)


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("Norland, Sudavia", {}),
        ("UPDATE 2-Norland wins", {}),
        ("Soccer-Norland attack Sudavia", {}),
        ("UPDATE 1-Rugby union-Norland crush Sudavia", {}),
        ("Futebol: Teles critica Sequeira", {}),
        ("Norland beats Sudavia in Semifinal", {}),
        ("Teles na final da Taca de Portugal", {}),
        ("Norland attacks Sudavia", {"url": "https://example.org/2019/Sports/a.html"}),
        ("Teles critica Sequeira", {"url": "https://desporto.example.pt/a"}),
        (
            "Teles critica Lemos",
            {"url": "https://arquivo.pt/wayback/20190612101500/http://abola.pt/"},
        ),
    ],
)
def test_short_news_and_that_of_other_sections_is_left_out(title, fields):
    assert SCREEN.leaves_out(story(title, **fields))


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("Iraq invades Kuwait", {}),
        ("Editorial", {"text": "Norland condemns Sudavia."}),
        ("Soccer-mad Norland votes", {}),
        ("Norland boycotts Sudavia's Olympics", {}),
        ("Teles critica Sequeira por causa do futebol", {}),
        ("Norland warns Sudavia", {"url": "https://example.org/transports/sports-bill?s=/sport/"}),
    ],
)
def test_political_news_stays(title, fields):
    assert not SCREEN.leaves_out(story(title, **fields))


def test_a_users_list_takes_the_place_of_ours(tmp_path):
    (path := tmp_path / "own.csv").write_text("Where;Words\nTitle;Bolsa de Lisboa\nurl;/c++/\n")
    screen = Screen.from_disk(path, least_words=1)
    assert screen.leaves_out(story("A bolsa de Lisboa sobe"))
    assert screen.leaves_out(story("Teles", url="http://example.pt/c++/1"))
    assert not screen.leaves_out(story("Futebol: bolsa de estudo", url="http://abola.pt/cc/1"))
    screen.to_disk(path)
    assert Screen.from_disk(path, least_words=1) == screen


@pytest.mark.parametrize("row", ["body,goal", "title,", "title,!"])
def test_a_wrong_entry_is_named(tmp_path, row):
    (path := tmp_path / "own.csv").write_text(f"where,words\n{row}\n")
    with pytest.raises(InputError, match=r"own\.csv, line 2"):
        Screen.from_disk(path, least_words=1)


def test_later_versions_have_higher_numbers():
    tagged = ["A b", "RPT-A b", "A b -- Update", "UPDATE 2-A b", "REFILE-UPDATE 2 - A b"]
    titles, numbers = zip(*map(untagged, [*tagged, "A b (ATUALIZA 11)"]), strict=True)
    assert set(titles) == {"A b"}
    assert list(numbers) == sorted(set(numbers))


@pytest.mark.parametrize("title", ["Update on the talks", "Repeat offenders: a study", "UPDATE 1-"])
def test_ordinary_words_are_no_tags(title):
    assert untagged(title) == (title, 0)
