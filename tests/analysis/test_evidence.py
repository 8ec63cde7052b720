from detente.analysis.evidence import telling_passages
from tests.analysis.samples import month, observation

PERIOD = ("Q1", "Q2"), month(6)
USUAL = [observation(rest=f"for talks on trade {n}", date=month(n % 12)) for n in range(60)]


def now(rest, **fields):
    return observation(rest=rest, date=month(6), **fields)


def told(*news):
    texts = {seen.passage: seen.text.removeprefix("Q1 meets Q2 ") for seen in (*USUAL, *news)}
    found = telling_passages([*USUAL, *news], {PERIOD: 0.6, (PERIOD[0], month(7)): 0.05})
    assert list(found) == [PERIOD]
    return [texts[passage] for passage in found[PERIOD]]


def test_the_months_own_stories_come_before_its_usual_and_its_loudest_news():
    jet = [now(f"after jet downed {n}") for n in range(100, 104)]
    ban = [now(f"over tomato ban {n}") for n in range(200, 203)]
    first, second, _ = told(*jet, *ban, now("in a rage", sentiment=-5))
    assert first.startswith("after jet downed")
    assert second.startswith("over tomato ban")


def test_one_long_article_neither_makes_a_story_nor_speaks_twice():
    essay = [now(f"in my long essay {n}", article="essay", sentiment=5) for n in range(100, 120)]
    chosen = told(*essay, now("after jet downed"), now("as jet downed"))
    assert [text.split()[1] for text in chosen] == ["jet", "jet", "my"]


def test_a_repeated_headline_is_shown_once_and_a_captured_one_never():
    captured = [now(f"in old news {n}", date_is_capture=True) for n in range(9)]
    chosen = told(*captured, *(now("after jet downed") for _ in range(3)))
    assert chosen.count("after jet downed") == 1
    assert not any("old news" in text for text in chosen)
