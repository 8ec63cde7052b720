import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.news.voices import voiced
from detente.records import Mention, Polarity, Stance

ASSERTED = "asserted", None
OWN = "own words", "Ana"


def voice(sentence, lang, **choices):
    """Of Ana's stance on Bruno. Carla is a person too, and Syria is not."""
    mentions = [
        Mention(text=name[0], field="text", start=name.start() + 7, end=name.end() + 7, id=name[0])
        for name in re.finditer("Ana|Bruno|Carla|Syria", sentence)
    ]
    source, target = ([m for m in mentions if m.id == name][-1] for name in ("Ana", "Bruno"))
    stance = Stance(
        source=source, target=target, polarity=Polarity.SUPPORT, confidence=1, sentiment=5
    )
    people = [mention for mention in mentions if mention.id != "Syria"]
    return voiced(stance, sentence, start=7, lang=lang, mentions=mentions, people=people, **choices)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ana backs Bruno", ASSERTED),
        ("UPDATE 1-Syria: Ana backs Bruno", ASSERTED),
        ("Ana backs Bruno, says rivals are unfit", ASSERTED),
        ("Ana backs Bruno - The Daily Bugle", ASSERTED),
        ("Ana backs Bruno, praises tax report", ASSERTED),
        ('Ana calls Bruno "a great man"', ASSERTED),
        ("Ana backs Bruno - BBC News", ASSERTED),
        ("Ana backs Bruno - Syria", ASSERTED),
        ("Breaking News: Ana backs Bruno: Live Updates", ASSERTED),
        ("Ana backs Bruno, rejects island claims", ASSERTED),
        ("Ana backed Bruno, officials said, adding that more will.", ("hearsay", "officials")),
        ("Ana backed Bruno, an envoy told Reuters on Monday.", ("hearsay", "an envoy")),
        ("Ana backs Bruno, the aide added.", ("hearsay", "the aide")),
        ("Ana backs Bruno - senior official", ("hearsay", "senior official")),
        ("Aides say little; Ana backs Bruno", ASSERTED),
        ("Ana says she backs Bruno", OWN),
        ("Ana: Bruno is a great man", OWN),
        ("Ana, a former judge, said that Bruno was right", OWN),
        ("Bruno is a great man, Ana says", OWN),
        ("“I think Bruno is right,” said Senator Ana, a former judge.", OWN),
        ("Aides say Ana will back Bruno", ("hearsay", "Aides")),
        ("RPT-Carla says Ana backs Bruno", ("hearsay", "Carla")),
        ("On Monday, Carla, a lawyer, said that Ana backs Bruno.", ("hearsay", "Carla")),
        ("Ana's aide says Ana backs Bruno", ("hearsay", "Ana's aide")),
        ("Aides say Ana said she backs Bruno", ("hearsay", "Aides")),
        ("Ana backs Bruno, two officials said on Monday.", ("hearsay", "two officials")),
        ("Ana backs Bruno, says senior aide", ("hearsay", "senior aide")),
        ("Ana, aides say, backs Bruno", ("hearsay", "aides")),
        ("Ana to back Bruno: sources", ("hearsay", "sources")),
        ("Ana to back Bruno -NYT", ("hearsay", "NYT")),
        ("Report: Ana backs Bruno", ("hearsay", "Report")),
        ("Carla: Ana backs Bruno", ("hearsay", "Carla")),
        ("According to the Bugle, Ana backs Bruno.", ("hearsay", "the Bugle")),
        ("Bruno says he has the backing of Ana", ("hearsay", "Bruno")),
        ("Ana reportedly backs Bruno", ("hearsay", None)),
        ("Ana said to back Bruno", ("hearsay", None)),
        ("“Ana backs Bruno.", ("hearsay", None)),
    ],
)
def test_english(sentence, expected):
    found = voice(sentence, "en")
    assert (found.voice, found.reporter) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Presidenciais: Ana apoia Bruno - Política - RTP", ASSERTED),
        ("Ana apoia Bruno e diz que vai ganhar", ASSERTED),
        ("Segundo mandato: Ana apoia Bruno", ASSERTED),
        ("Ana diz que Bruno é o melhor", OWN),
        ('"É o melhor", diz Ana sobre Bruno', OWN),
        ("Bruno é o melhor, diz Ana", OWN),
        ("Carla garante que Ana apoia Bruno", ("hearsay", "Carla")),
        ("Ana apoia Bruno, diz Carla", ("hearsay", "Carla")),
        ("Ana apoia Bruno, segundo fonte do partido", ("hearsay", "fonte do partido")),
        ("Bruno diz ter o apoio de Ana", ("hearsay", "Bruno")),
        ("Ana apoia Bruno, diz governo", ("hearsay", "governo")),
        ("Ana apoia Bruno, avança o Expresso", ("hearsay", "o Expresso")),
        ("Ana apoia Bruno, diz que é o melhor", ASSERTED),
        ("Ana apoia Bruno, acusa governo", ASSERTED),
        ("Ana terá apoiado Bruno", ("hearsay", None)),
    ],
)
def test_portuguese(sentence, expected):
    found = voice(sentence, "pt")
    assert (found.voice, found.reporter) == expected


def test_only_a_name_itself_is_linked_as_the_reporter():
    assert voice("President Carla says Ana backs Bruno", "en").reported_by == "Carla"
    assert voice("Carla's aide says Ana backs Bruno", "en").reported_by is None


def test_a_quotation_goes_on_from_an_earlier_sentence():
    assert voice("Ana backs Bruno.", "en", opens_in_quote=True).voice == "hearsay"


WORDS = st.lists(st.sampled_from([*'"“”:;,-', " ", "says ", "diz ", "aides ", "Carla", "that "]))


@given(st.tuples(WORDS, WORDS, WORDS), st.sampled_from(["en", "pt"]))
def test_a_reporter_is_always_words_of_the_sentence(parts, lang):
    sentence = "{}Ana {}Bruno{}".format(*map("".join, parts))
    found = voice(sentence, lang)
    assert found.reporter is None or found.reporter in sentence
    assert found.voice != "asserted" or found.reporter is None
