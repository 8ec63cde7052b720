"""A made-up republic and its neighbours, for tests of mentions, linking and whole builds."""

import datetime
import json

from detente.kb.base import KnowledgeBase
from detente.news.cleaning import make_article
from tests.kb.records import fact, item, person

VALDORIA, NORLAND, SUDAVIA, VALE_PARTY = "Q800001", "Q800002", "Q800003", "Q800004"
ANTONIO, MARTA, RUI, ELDER, YOUNGER, HELEN, IVAN = (f"Q80010{n}" for n in range(7))
PREMIER, MINISTER, CAPITAL = "Q800200", "Q800201", "Q800202"


def _term(office, start, end):
    return fact(office, P580=start, P582=end)


RECORDS = [
    item(VALDORIA, "Valdoria", P31="Q6256", P1313=PREMIER, P1549=("Valdorian", "en")),
    item(NORLAND, "Norland", P31="Q6256", P36=CAPITAL, P1549=("Norlandic", "en"),
         P6=fact(HELEN, P580="2010-01-01")),
    item(SUDAVIA, "Sudavia", P31="Q6256", P1549=("Sudavian", "en"),
         P6=fact(IVAN, P580="2010-01-01")),
    item(VALE_PARTY, "Partido do Vale", aliases=["PDV"], P31="Q7278"),
    item(PREMIER, "Prime Minister of Valdoria", P31="Q4164871", P17=VALDORIA),
    item(MINISTER, "Minister of Rivers", P31="Q4164871", P17=VALDORIA),
    item(CAPITAL, "Norburg", P31="Q515"),
    person(ANTONIO, "António Teles", P39=_term(PREMIER, "2015-11-26", "2024-04-02")),
    person(MARTA, "Marta Teles", P102=VALE_PARTY),
    person(RUI, "Rui Barreto Lemos", P39=_term(MINISTER, "2011-01-01", "2020-01-01")),
    person(ELDER, "Jorge Sequeira", P39=_term(PREMIER, "1989-01-20", "1993-01-20")),
    person(YOUNGER, "Duarte Sequeira", P569="1975-05-01",
           P39=_term(PREMIER, "2005-01-20", "2009-01-20")),
    person(HELEN, "Helen Whitlock"),
    person(IVAN, "Ivan Petrenko"),
]  # fmt: skip
KB = KnowledgeBase.from_records(RECORDS)


def story(title, *, date="2019-03-09", lang="pt", **fields):
    return make_article(title=title, date=date, lang=lang, **fields)


def day(text):
    return datetime.date.fromisoformat(text)


def write_news(path, rows):
    """Each row is a title, or all of a row's fields."""
    usual = {"date": "2019-03-09", "lang": "en"}
    lines = (usual | (row if isinstance(row, dict) else {"title": row}) for row in rows)
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path
