import pytest

from tests.republic import (
    ANTONIO,
    HELEN,
    IVAN,
    MARTA,
    NORLAND,
    RUI,
    SUDAVIA,
    VALE_PARTY,
    story,
)


def mentions(extractor, title, **fields):
    (linked,) = extractor.link([story(title, **fields)], everywhere=True)
    return [mention for _, group in linked for mention in group]


def links(extractor, title, **fields):
    return {m.text: m.id for m in mentions(extractor, title, **fields)}


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Teles critica Barreto Lemos", {"Teles": ANTONIO, "Barreto Lemos": RUI}),
        ("Marta Teles critica Antonio Teles", {"Marta Teles": MARTA, "Antonio Teles": ANTONIO}),
        (
            "PDV ataca primeiro-ministro António Teles",
            {"PDV": VALE_PARTY, "António Teles": ANTONIO},
        ),
        ("TELES CRITICA RUI BARRETO LEMOS", {"TELES": ANTONIO, "RUI BARRETO LEMOS": RUI}),
    ],
)
def test_portuguese_names(extractor, title, expected):
    assert links(extractor, title) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Whitlock Condemns Sudavia Over Border Attack", {"Whitlock": HELEN, "Sudavia": SUDAVIA}),
        ("Sudavia's Petrenko resigns", {"Sudavia": SUDAVIA, "Petrenko": IVAN}),
        ("Prime Minister Helen Whitlock resigns", {"Helen Whitlock": HELEN}),
        ("Norburg accuses Sudavian troops", {"Norburg": NORLAND, "Sudavian": SUDAVIA}),
        ("Sudavian tourist dies in a fire in Norburg", {}),
    ],
)
def test_english_names(extractor, title, expected):
    assert links(extractor, title, lang="en") == expected


def test_an_unknown_namesake_never_becomes_the_prime_minister(extractor):
    found = links(extractor, "Pedro Teles critica Barreto Lemos")
    assert found == {"Pedro Teles": None, "Barreto Lemos": RUI}


def test_a_country_inside_another_name_is_not_the_country(extractor):
    found = links(extractor, "Coach Michael Norland criticises Petrenko", lang="en")
    assert NORLAND not in found.values()
    assert found["Petrenko"] == IVAN


def test_offsets_point_into_the_field(extractor):
    article = story("Teles fala", text="Choveu muito. Depois, Marta Teles criticou Barreto Lemos.")
    found = mentions(extractor, article.title, text=article.text)
    assert [m.field for m in found] == ["title", "text", "text"]
    assert [getattr(article, m.field)[m.start : m.end] for m in found] == [m.text for m in found]


def test_the_body_says_who_a_short_name_is(extractor):
    def link(text, date):
        return links(extractor, "Teles demite-se", text=text, date=date)["Teles"]

    assert link("", "2001-01-01") is None
    assert link("Ontem Marta Teles saiu.", "2001-01-01") == MARTA
    assert link("", "2019-03-09") == ANTONIO
    assert link("Ontem Pedro Teles saiu.", "2019-03-09") is None
    # She may be in the story only as the prime minister's relative.
    assert link("Ontem Marta Teles saiu.", "2019-03-09") is None
