import pytest

from tests.republic import story


@pytest.mark.parametrize(
    ("lang", "title", "topic"),
    [
        ("en", "Norland accuses Sudavia of spying, minister says", "spying"),
        ("en", "UPDATE 2-Norland Condemns Sudavia Over Gas Prices - TV", "Gas Prices"),
        ("en", "Whitlock slams Petrenko on Monday over the U.S. base.", "the U.S. base"),
        ("en", "Whitlock criticises Petrenko's tax plan", "tax plan"),
        ("en", "Norland and Sudavia clash over fishing rights", "fishing rights"),
        ("en", "Norland accuses Sudavia of arms and drugs sales", "arms and drugs sales"),
        ("en", "Norland accuses Sudavia of bribing Mr. Smith", "bribing Mr. Smith"),
        ("en", "Whitlock praises Petrenko on Monday", None),
        ("en", "Whitlock criticises Petrenko of the Green Party", None),
        ("en", "Norland condemns Sudavia for the first time", None),
        ("pt", "Marta Teles acusa Barreto Lemos de mentir ao país", "mentir ao país"),
        ("pt", "Marta Teles critica Barreto Lemos por causa dos impostos", "impostos"),
        ("pt", "Marta Teles critica a política fiscal de Barreto Lemos", "política fiscal"),
        ("pt", "Marta Teles elogia Barreto Lemos", None),
    ],
)
def test_the_topic_is_words_of_the_sentence(extractor, lang, title, topic):
    (found,) = extractor.extract([story(title, lang=lang)])
    assert {stance.topic for stance in found.passages[0].stances} == {topic}
