"""A small made-up country, with each awkward case of party, office and family."""

from tests.graph.samples import entity, extraction, fact, knowledge_base, time

VALLEY, HILLS = "Q800", "Q801"
RED, BLUE, GREEN = "Q810", "Q811", "Q812"
PREMIER, RIVERS, DEPUTY, HILL_MINISTER = "Q820", "Q821", "Q822", "Q823"
FIRST, SECOND = "Q830", "Q831"
ANA, BRUNO, CARLA, DINIS, EVA, FILIPE, GIL, HUGO = (f"Q{n}" for n in range(841, 849))


def _party(qid, name, *aliases):
    return entity(qid, name, instance_of="Q7278", aliases=aliases)


def _office(qid, name, country=VALLEY):
    return entity(qid, name, fact("P17", country), instance_of="Q4164871")


def _cabinet(qid, name, start, end, *facts):
    dates = fact("P571", time(start)), fact("P576", time(end))
    return entity(qid, name, *dates, *facts, instance_of="Q640506")


KB = knowledge_base(
    entity(VALLEY, "Valley", instance_of="Q6256"),
    entity(HILLS, "Hills", instance_of="Q6256"),
    _party(RED, "Red Party", "RP"),
    _party(BLUE, "Blue Party"),
    _party(GREEN, "Green Party"),
    _office(PREMIER, "Prime Minister of the Valley"),
    _office(RIVERS, "Minister of Rivers"),
    _office(DEPUTY, "Member of Parliament"),
    _office(HILL_MINISTER, "Minister of Paths", HILLS),
    # Neither cabinet has a country. Ana's term names the second, which follows the first.
    _cabinet(FIRST, "I Valley Government", "2010-03-01", "2014-06-01", fact("P156", SECOND)),
    _cabinet(SECOND, "II Valley Government", "2014-06-01", "2018-06-01"),
    entity(
        ANA,
        "Ana Lobo",
        fact("P102", RED),
        fact("P102", BLUE, rank="deprecated"),
        fact("P39", PREMIER, start="2014-06-01", end="2018-06-01", P5054=SECOND),
        fact("P22", GIL),
    ),
    # Changed party, and was a minister under both cabinets.
    entity(
        BRUNO,
        "Bruno Sá",
        fact("P102", BLUE, start="2000", end="2012"),
        fact("P102", RED, start="2013"),
        fact("P39", RIVERS, start="2011-01-10", end="2016-01-10"),
    ),
    entity(CARLA, "Carla Paz", fact("P102", BLUE), fact("P39", DEPUTY, start="2010-03-01")),
    # Two undated parties.
    entity(DINIS, "Dinis Mota", fact("P102", BLUE), fact("P102", GREEN)),
    # No party, and a minister abroad.
    entity(EVA, "Eva Luz", fact("P39", HILL_MINISTER, start="2010-01-01", end="2020-01-01")),
    # Blue, but for a dated spell with the Greens.
    entity(FILIPE, "Filipe Rio", fact("P102", BLUE), fact("P102", GREEN, start="2015", end="2015")),
    entity(GIL, "Gil Lobo", fact("P102", GREEN), aliases=["Lobo"]),
    entity(HUGO, "Hugo Vaz"),
)


def news(source, polarity, target, date, **fields):
    title = f"{source} {polarity} {target} {date}"
    url = f"https://news.example/{source}/{target}/{date}"
    return extraction(source, polarity, target, date=date, title=title, url=url, **fields)


NEWS = [
    news(BRUNO, "opposition", ANA, "2012-05-01"),
    news(BRUNO, "opposition", ANA, "2012-12-31"),
    news(BRUNO, "support", ANA, "2014-07-01"),
    news(BRUNO, "support", ANA, "2014-07-20", date_is_capture=True),
    news(CARLA, "opposition", ANA, "2014-05-01", confidence=0.7),
    news(CARLA, "opposition", ANA, "2015-02-01"),
    news(CARLA, "opposition", ANA, None),
    news(CARLA, "opposition", BRUNO, "2012-02-01"),
    news(CARLA, "opposition", BRUNO, "2017-02-01"),
    news(DINIS, "opposition", ANA, "2015-03-01"),
    news(EVA, "support", ANA, "2015-04-01"),
    news(FILIPE, "support", ANA, "2015-05-01"),
    news(FILIPE, "support", ANA, "2016-05-01"),
    news(GIL, "opposition", ANA, "2016-06-01"),
    news(ANA, "support", GIL, "2016-07-01"),
    news(BLUE, "opposition", ANA, "2016-08-01"),
    # No count may include it.
    news(HUGO, "support", ANA, "2014-07-02", heard_from="<b>an aide</b>"),
]
