import pytest

from tests.republic import ANTONIO, HELEN, IVAN, MARTA, NORLAND, RUI, SUDAVIA, VALDORIA, story


def passages(extractor, title, **fields):
    (found,) = extractor.extract([story(title, **fields)])
    return found.passages


def edges(extractor, title, **fields):
    found = passages(extractor, title, **fields)
    return {(s.source.id, s.polarity, s.target.id) for p in found for s in p.stances}


@pytest.mark.parametrize(
    ("lang", "title", "edge"),
    [
        ("pt", "Marta Teles acusa Barreto Lemos de mentir", (MARTA, "opposition", RUI)),
        ("pt", "Barreto Lemos elogia António Teles", (RUI, "support", ANTONIO)),
        ("pt", "Barreto Lemos criticado por Marta Teles", (MARTA, "opposition", RUI)),
        ("en", "Norland condemns Sudavia over the attack", (NORLAND, "opposition", SUDAVIA)),
        ("en", "Whitlock Praises Petrenko for His Courage", (HELEN, "support", IVAN)),
        ("en", "Norland accuses Sudavia of bombing villages", (NORLAND, "opposition", SUDAVIA)),
        ("en", "Whitlock: Petrenko is a liar", (HELEN, "opposition", IVAN)),
        ("pt", "Marta Teles apoia Barreto Lemos, mas exige o quê?", (MARTA, "support", RUI)),
        ("en", "Norland supports Sudavia in Arab League", (NORLAND, "support", SUDAVIA)),
        ("en", "Sudavia is condemned by Norland", (NORLAND, "opposition", SUDAVIA)),
        ("en", "Norland's Whitlock accuses Sudavia of spying", (HELEN, "opposition", SUDAVIA)),
    ],
)
def test_a_plain_stance_is_stored(extractor, lang, title, edge):
    assert edges(extractor, title, lang=lang) == {edge}


def test_every_pair_in_a_sentence_is_read(extractor):
    assert edges(extractor, "Norland and Valdoria condemn Sudavia", lang="en") == {
        (NORLAND, "opposition", SUDAVIA),
        (VALDORIA, "opposition", SUDAVIA),
    }


def test_each_object_in_a_list_is_a_target(extractor):
    found = edges(extractor, "Marta Teles ataca António Teles e Barreto Lemos")
    assert found == {(MARTA, "opposition", ANTONIO), (MARTA, "opposition", RUI)}


def test_a_name_before_a_comma_need_not_share_the_verb(extractor):
    found = edges(extractor, "Ao lado de António Teles, Marta Teles ataca Barreto Lemos")
    assert found == {(MARTA, "opposition", RUI)}


def test_a_second_verb_has_the_first_subject(extractor):
    found = edges(extractor, "Marta Teles elogia António Teles e critica Barreto Lemos")
    assert found == {(MARTA, "support", ANTONIO), (MARTA, "opposition", RUI)}


def test_the_next_clauses_subject_is_no_target(extractor):
    found = edges(extractor, "Marta Teles critica António Teles e Barreto Lemos responde")
    assert found == {(MARTA, "opposition", ANTONIO)}


def test_every_sentence_of_the_body_is_read(extractor):
    text = "It was a long day. Norland condemns Sudavia. Later, Whitlock praised Petrenko."
    found = passages(extractor, "A day of diplomacy", text=text, lang="en")
    assert [text[p.start :][: len(p.text)] for p in found] == [p.text for p in found]
    assert [[s.polarity for s in p.stances] for p in found] == [["opposition"], ["support"]]


def test_a_neutral_sentence_is_kept_with_its_scores(extractor):
    (passage,) = passages(extractor, "Whitlock to meet Petrenko on Monday", lang="en")
    (pair,) = passage.pairs
    assert not passage.stances
    assert pair.support + pair.opposition < 0.5


def test_sentiment_has_the_sign_of_the_stance(extractor):
    (hostile,) = passages(extractor, "Norland condemns Sudavia", lang="en")
    (friendly,) = passages(extractor, "Norland praises Sudavia", lang="en")
    assert -5 <= hostile.stances[0].sentiment < -3
    assert 3 < friendly.stances[0].sentiment <= 5


@pytest.mark.parametrize(
    "title",
    [
        "Norland strikes rebels in Sudavia",
        "Norland condemns Sudavia rebels",
        "Norland rebels attack Sudavia",
        "Norland attacks Sudavia-backed militia",
        "Norland says it will withdraw all troops from Sudavia",
        "Norland files a formal complaint with Sudavia",
        "Norland votes to lift sanctions on Sudavia",
        "Will Norland attack Sudavia?",
        "Norland condemns the court over Sudavia",
        "Whitlock attacks Norland budget",
        "A cousin of Whitlock condemns Petrenko",
        "Sudavia: Whitlock condemns the attack",
        "Whitlock: Petrenko condemns the attack",
        "Norland wants Sudavia to succeed",
    ],
)
def test_a_name_that_is_not_a_party_to_the_stance_gets_none(extractor, title):
    assert edges(extractor, title, lang="en") == set()


@pytest.mark.parametrize(
    ("lang", "title"),
    [
        ("en", "Norland attack Sudavia from the first whistle"),
        ("en", "If Norland attacks Sudavia, talks will end"),
        ("pt", "Marta Teles desmente apoio a Barreto Lemos"),
        ("pt", "Marta Teles admite apoiar Barreto Lemos"),
        ("pt", "Marta Teles critica ex-assessor de Barreto Lemos"),
    ],
)
def test_what_is_not_asserted_or_not_politics_gives_no_stance(extractor, lang, title):
    assert edges(extractor, title, lang=lang) == set()


def test_a_third_actor_is_not_jumped_over(extractor):
    found = edges(extractor, "Norland backs Valdoria against Sudavia", lang="en")
    assert found == {(NORLAND, "support", VALDORIA)}


def test_the_model_cannot_prejudge_a_name(extractor):
    titles = "Norland warns Sudavia", "Petrenko warns Helen Whitlock"
    first, second = (passages(extractor, title, lang="en")[0].pairs[0] for title in titles)
    assert (first.support, first.opposition) == (second.support, second.opposition)
