"""A store in which every name, headline, outlet and link tries to be more than text."""

from tests.graph.samples import (
    ANA,
    BRUNO,
    OFFICE,
    PARTY,
    entity,
    extraction,
    fact,
    knowledge_base,
    write_store,
)

MARKUP = "<b id=planted>x</b><a href=#planted>y</a></script></textarea>\"'{{7*7}}"
FORMULA = "=1+1"


def write_hostile_store(directory):
    kb = knowledge_base(
        entity(ANA, MARKUP, fact("P102", PARTY), fact("P39", OFFICE, start="2018", end="2020")),
        entity(BRUNO, FORMULA),
        entity(PARTY, f"Party {MARKUP}", instance_of="Q7278"),
        entity(OFFICE, MARKUP, instance_of="Q4164871"),
    )
    news = [
        extraction(title=MARKUP, url="javascript:planted()", outlet=MARKUP),
        extraction(
            BRUNO, "support", ANA, title=f"{FORMULA}\r\nnext", url="https://news.example/a,=b"
        ),
    ]
    return write_store(directory, news, kb=kb)
