"""News in which some people resign, many only talk of it, and all are in other news too."""

import itertools

from detente.records import Person, PersonSentence
from tests.republic import story

_GIVEN = ("Laura", "Peter", "Susan", "David", "Karen", "Thomas")
_FAMILY = ("Hartley", "Osborne", "Whitaker", "Donnelly", "Pritchard", "Lindqvist")
_EVERYONE = [f"{given} {family}" for family, given in itertools.product(_FAMILY, _GIVEN)]

LISTED = _EVERYONE[:12]
UNLISTED = [*_EVERYONE[12:15], "Ivan Petrenko"]
"""They resigned too. The last is in the knowledge base."""
BYSTANDERS = _EVERYONE[15:]

_RESIGNED = (
    "{} resigned on Monday after the audit",
    "Under pressure from her party, {} resigned",
    "{} has resigned as minister",
)
_TALKED = (
    "{} said that nobody should resign",
    "Resignations are not on the agenda, says {}",
    "{} asked the mayor to resign",
)
_OTHER = ("{} visited a school in the valley", "{} opened the new bridge", "{} spoke of taxes")


def headlines():
    for number, name in enumerate([*LISTED, *UNLISTED, *BYSTANDERS]):
        main = _TALKED if name in BYSTANDERS else _RESIGNED
        for kind, template in enumerate((main[number % 3], _OTHER[number % 3])):
            yield {"title": template.format(name), "url": f"https://news.example/{number}/{kind}"}


def sentence(text, name, *, qid=None, **fields):
    start = text.index(name)
    return PersonSentence(
        person=Person(name, qid),
        text=text,
        names=((start, start + len(name)),),
        own=(0,),
        article=story(text, lang="en", **fields),
    )
