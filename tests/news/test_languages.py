import pytest

from detente.news.languages import detect_language, language_code


@pytest.mark.parametrize(
    ("stated", "code"),
    [("pt_BR", "pt"), ("ENGLISH", "en"), ("Inglês", "en"), ("ger", "de"), ("und", None)],
)
def test_stated_languages(stated, code):
    assert language_code(stated) == code


@pytest.mark.parametrize(
    ("title", "code"),
    [
        ("Passos Coelho acusa Sócrates de mentir aos portugueses", "pt"),
        ("Trump Attacks Merkel Over Gas Pipeline", "en"),
        ("China warns Japan", "en"),
        ("Rui Rio critica António Costa", "pt"),
        ("Sánchez acusa a Feijóo de bloquear la justicia", "es"),
        ("Le Pen attaque Macron sur les retraites", "fr"),
        ("Путин критикует Байдена", "ru"),
    ],
)
def test_detection(title, code):
    assert detect_language(title) == code


def test_one_plain_word_outweighs_the_letters_of_two_names():
    assert detect_language("China condemns Japan") == "en"
