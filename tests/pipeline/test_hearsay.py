"""What the news only passes on is stored and shown, but not counted."""

import pytest

import detente
from tests.graph.conformance import assert_conforms
from tests.graph.samples import rows
from tests.republic import HELEN, IVAN, NORLAND, SUDAVIA

NEWS = [
    "Aides say Whitlock condemns Petrenko over the attack",
    "Whitlock says Norland condemns Sudavia over the attack",
    "Petrenko says Whitlock is a liar",
    {"title": "Sudavia condemns Norland over the attack", "outlet": "Bugle"},
    "Sudavia condemns Norland over the attack: sources",
]
SHORTCUTS = "SELECT ?a ?b { ?a dt:opposes ?b }"


@pytest.fixture(autouse=True)
def _built(build):
    build(NEWS)


def test_every_stance_says_on_whose_word_it_stands(store):
    query = """SELECT ?source ?voice ?reporter ?id { ?s dt:source ?source ; dt:voice ?voice
               OPTIONAL { ?s dt:reporter ?reporter } OPTIONAL { ?s dt:reportedBy ?id } }"""
    assert set(rows(store, query)) == {
        (HELEN, "Hearsay", "Aides", None),
        (NORLAND, "Hearsay", "Whitlock", HELEN),
        (IVAN, "OwnWords", "Petrenko", IVAN),
        (SUDAVIA, "Asserted", None, None),
        (SUDAVIA, "Hearsay", "sources", None),
    }
    assert_conforms(store)


def test_hearsay_neither_makes_a_shortcut_nor_keeps_one(store):
    assert set(rows(store, SHORTCUTS)) == {(IVAN, HELEN), (SUDAVIA, NORLAND)}
    detente.remove("Bugle", store=store)
    assert rows(store, SHORTCUTS) == [(IVAN, HELEN)]


def test_queries_count_it_only_when_asked_and_list_it_as_what_it_is(store):
    def opponents(**options):
        return detente.ask(store, "opponents", target=NORLAND, **options)["stances"].tolist()

    assert (opponents(), opponents(hearsay="with")) == ([1], [2])
    assert set(detente.ask(store, "news", source=SUDAVIA)["voice"]) == {"asserted", "hearsay"}
    assert len(detente.ask(store, "news", source=SUDAVIA, hearsay="without")) == 1
    assert set(detente.ask(store, "hearsay")["reporter"]) == {"Aides", "Whitlock", "sources"}
