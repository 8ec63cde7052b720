import pytest

from tests.republic import HELEN, IVAN, MARTA, NORLAND, RUI, SUDAVIA, story


def passage_of(extractor, title, lang):
    (found,) = extractor.extract([story(title, lang=lang)])
    (passage,) = found.passages
    return passage


def edges(passage):
    return {(s.source.id, s.polarity, s.target.id) for s in passage.stances}


@pytest.mark.parametrize(
    ("lang", "title", "one", "polarity", "other"),
    [
        ("en", "Norland and Sudavia accuse each other of spying", NORLAND, "opposition", SUDAVIA),
        ("en", "Whitlock, Petrenko Clash Over Gas", HELEN, "opposition", IVAN),
        (
            "en",
            "Norland and Sudavia trade accusations over Valdoria",
            NORLAND,
            "opposition",
            SUDAVIA,
        ),
        ("en", "Whitlock clashes with Petrenko over gas", HELEN, "opposition", IVAN),
        ("en", "Whitlock and Petrenko praise one another", HELEN, "support", IVAN),
        ("pt", "Marta Teles e Barreto Lemos trocam acusações", MARTA, "opposition", RUI),
        ("pt", "Marta Teles e Barreto Lemos acusam-se mutuamente", MARTA, "opposition", RUI),
        ("pt", "Marta Teles e Barreto Lemos acusam-se de mentir", MARTA, "opposition", RUI),
    ],
)
def test_a_mutual_stance_is_two_edges(extractor, lang, title, one, polarity, other):
    found = edges(passage_of(extractor, title, lang))
    assert found == {(one, polarity, other), (other, polarity, one)}


@pytest.mark.parametrize(
    "title",
    [
        "Norland and Sudavia give each other lists of prisoners",
        "Norland and Sudavia do not blame each other",
        "Norland and Sudavia clash with police",
        "Norland and Sudavia accuse each other's allies",
        "Will Norland and Sudavia clash?",
        "Norland and Sudavia may clash over gas",
        "Norland, Valdoria and Sudavia trade accusations",
        "Traders fear that Norland and Sudavia clash over gas",
    ],
)
def test_what_is_not_plainly_mutual_gives_no_edge(extractor, title):
    assert edges(passage_of(extractor, title, "en")) == set()


@pytest.mark.parametrize(
    ("lang", "title"),
    [
        ("en", "Norland and Sudavia sign a gas deal"),
        ("en", "The leaders of Norland and Sudavia agree to open the border"),
        ("en", "Norland, Sudavia to hold naval drills"),
        ("en", "Norland and Sudavia condemn the coup"),
        ("en", "Norland signs a gas deal with Sudavia"),
        ("en", "Norland strikes deal with Sudavia to let tourists in"),
        ("pt", "Marta Teles e Barreto Lemos defendem referendo"),
    ],
)
def test_a_joint_act_is_friendly_but_no_stance(extractor, lang, title):
    passage = passage_of(extractor, title, lang)
    assert [pair.sentiment for pair in passage.pairs] == [3]
    assert not passage.stances


@pytest.mark.parametrize(
    "title",
    [
        "Norland and Sudavia fail to agree on gas",
        "Norland and Sudavia reach no deal",
        "Norland and Sudavia back rival sides in the war",
        "Norland and Sudavia hold talks",
        "Norland holds drills amid a dispute with Sudavia",
        "Norland and Sudavia threaten war",
        "Norland and Sudavia reach impasse on trade deal",
        "Norland and Sudavia impose tit-for-tat sanctions",
        "Floods hit Norland and Sudavia",
        "Bishops urge that Norland and Sudavia sign a truce",
    ],
)
def test_two_names_in_a_list_are_not_friends_for_that(extractor, title):
    (pair,) = passage_of(extractor, title, "en").pairs
    assert pair.sentiment < 1
