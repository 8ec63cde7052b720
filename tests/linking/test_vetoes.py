import pytest

from detente.kb.base import KnowledgeBase
from detente.kb.index import open_index
from detente.linking.census import Census
from detente.linking.linker import Linker
from detente.records import Mention
from detente.settings import Settings
from tests.kb.records import item, person
from tests.republic import story

KB = KnowledgeBase.from_records(
    [
        person("Q1", "Oskar Vlemm", P21="Q6581097"),
        person("Q2", "Nadia Querol", P21="Q6581072"),
        item("Q230", "Georgia", P31="Q6256"),
        item("Q3", "Norland", P31="Q6256"),
    ]
)
SEEN = Census([("Q1", None, 9), ("Q2", None, 9)])
LINKER = Linker(KB, open_index(KB, settings=Settings()), census=SEEN)


@pytest.mark.parametrize(
    ("title", "ids"),
    [
        ("Mr. Vlemm meets Ms. Querol", ["Q1", "Q2"]),
        ("Mrs. Vlemm meets Mr. Querol", [None, None]),
        ("Georgia warns Norland", ["Q230", "Q3"]),
        ("Vlemm loses Georgia", ["Q1", None]),
        ("Islamic State of Norland warns Vlemm", [None, "Q1"]),
    ],
)
def test_the_words_around_a_name_can_rule_its_actor_out(title, ids):
    starts = sorted(
        (title.find(n), n) for n in ("Vlemm", "Querol", "Georgia", "Norland") if n in title
    )
    mentions = [Mention(text=n, field="title", start=at, end=at + len(n)) for at, n in starts]
    assert [each.id for each in LINKER.link(story(title, lang="en"), mentions)] == ids
