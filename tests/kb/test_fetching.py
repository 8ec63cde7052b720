import json
from dataclasses import replace
from email.utils import formatdate
from urllib.parse import urlencode

import pytest

from detente.errors import InputError, ServiceError
from detente.kb.entity import Kind
from detente.kb.selection import Selection
from detente.kb.wikidata.fetching import fetch_knowledge_base
from detente.kb.wikidata.properties import fetch_property
from tests.kb.loopback import Reply
from tests.kb.records import fact, item, person, small_world
from tests.kb.wikidata_server import api_error

PORTUGAL = Selection(countries=["Q45"])
ANA = Selection(ids=["Q100"])


@pytest.fixture
def fetch(wikidata, clock):
    wikidata.put(*small_world())

    def run(selection, **options):
        wikidata.requests.clear()
        options = {"settings": wikidata.settings, **options}
        return fetch_knowledge_base(selection, clock=clock, **options)

    return run


def downloaded(wikidata):
    whole = (r.params for r in wikidata.requests if "claims" in r.params.get("props", ""))
    return sorted(qid for params in whole for qid in params["ids"].split("|"))


def fail_once(wikidata, path, spoil):
    def interfere(request, reply):
        first = [r.path for r in wikidata.requests].count(path) == 1
        return spoil(reply) if request.path == path and first else reply

    wikidata.interfere = interfere


def test_every_request_names_the_operator_and_keeps_the_pace(fetch, wikidata, clock):
    start = clock.now
    fetch(PORTUGAL)
    assert all("(desk@example.org)" in request.agent for request in wikidata.requests)
    assert {r.params["maxlag"] for r in wikidata.requests if r.path != "/sparql"} == {"5"}
    assert clock.now - start >= 0.299 * (len(wikidata.requests) - 1)


@pytest.mark.parametrize("contact", ["", " ", "a@example.org\r\nCookie: x", "josé@example.org"])
def test_nothing_is_sent_without_a_usable_contact(fetch, wikidata, contact):
    with pytest.raises(InputError, match="DETENTE_CONTACT"):
        fetch(PORTUGAL, settings=replace(wikidata.settings, contact=contact))
    assert not wikidata.requests


def test_a_refresh_downloads_only_what_changed(fetch, wikidata):
    before = fetch(PORTUGAL)
    assert fetch(PORTUGAL).digest == before.digest
    assert downloaded(wikidata) == []

    wikidata.put(person("Q100", "Ana Member", P102="Q201"), person("Q130", "New", P102="Q200"))
    after = before.updated(fetch(PORTUGAL))
    assert downloaded(wikidata) == ["Q100", "Q130"]
    assert after["Q100"].items("P102") == ("Q201",)
    assert after["Q100"].items("P26") == ()


def test_an_interrupted_fetch_resumes_where_it_stopped(fetch, wikidata):
    wikidata.put(*(person(f"Q{n}", f"Member {n}", P102="Q200") for n in range(1000, 1060)))
    wikidata.interfere = lambda _, reply: (
        reply if len(downloaded(wikidata)) <= 50 else Reply(status=503)
    )
    with pytest.raises(ServiceError, match="HTTP 503"):
        fetch(PORTUGAL)
    first = next(r for r in wikidata.requests if r.path != "/sparql").params["ids"].split("|")

    wikidata.interfere = lambda _, reply: reply
    kb = fetch(PORTUGAL)
    assert {f"Q{n}" for n in range(1000, 1060)} <= kb.keys()
    assert all(request.path != "/sparql" for request in wikidata.requests)
    asked = {qid for request in wikidata.requests for qid in request.params["ids"].split("|")}
    assert asked.isdisjoint(first)


def test_what_a_long_abandoned_fetch_got_is_checked_again(fetch, wikidata, clock):
    wikidata.interfere = lambda r, reply: (
        Reply(status=403) if r.params["props"] == "labels" else reply
    )
    with pytest.raises(ServiceError, match="HTTP 403"):
        fetch(ANA)
    wikidata.interfere = lambda _, reply: reply
    wikidata.put(person("Q100", "Ana Renamed"))
    clock.now += 2 * 24 * 3600
    assert fetch(ANA)["Q100"].label() == "Ana Renamed"


@pytest.mark.parametrize("path", ["/sparql", "/w/api.php"])
@pytest.mark.parametrize(
    ("headers", "least"),
    [({"Retry-After": "120"}, 120), ({"Retry-After": formatdate(1_000_000_300)}, 290), ({}, 60)],
)
def test_too_many_requests_waits_as_long_as_told(fetch, wikidata, clock, path, headers, least):
    fail_once(wikidata, path, lambda _: Reply(status=429, headers=tuple(headers.items())))
    assert "Q100" in fetch(PORTUGAL)
    [wait] = clock.waits
    assert least <= wait <= least + 10


def test_a_very_long_wait_is_left_to_the_user(fetch, wikidata):
    wikidata.interfere = lambda *_: Reply(status=429, headers=(("Retry-After", "86400"),))
    with pytest.raises(ServiceError, match="again in 86400 seconds"):
        fetch(PORTUGAL)
    assert len(wikidata.requests) == 1


def test_lag_is_waited_out(fetch, wikidata, clock):
    lagging = api_error("maxlag", headers=(("Retry-After", "7"),))
    fail_once(wikidata, "/w/api.php", lambda _: lagging)
    assert "Q100" in fetch(ANA)
    assert clock.waits == [7]


SPOILERS = {
    "timed out": lambda reply: reply._replace(
        body=reply.body[:-9] + b"\njava.util.TimeoutException"
    ),
    "dropped": lambda reply: Reply(reply.body[:20], headers=(("Content-Length", len(reply.body)),)),
    "a login page": lambda _: Reply(b"<html>Sign in to the wifi</html>"),
    "other JSON": lambda _: Reply(b"{}"),
    "crashed": lambda _: Reply(status=500),
}


@pytest.mark.parametrize("path", ["/sparql", "/w/api.php"])
@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoilt_answer_is_never_taken_for_a_whole_one(fetch, wikidata, path, spoil):
    wikidata.interfere = lambda request, reply: spoil(reply) if request.path == path else reply
    with pytest.raises(ServiceError, match="did not answer"):
        fetch(PORTUGAL)
    fail_once(wikidata, path, spoil)
    assert {"Q100", "Q201"} <= fetch(PORTUGAL).keys()


def test_entities_left_out_of_a_reply_are_asked_for_again(fetch, wikidata, tmp_path):
    whole = fetch(PORTUGAL)
    wikidata.entities_per_reply = 4
    assert fetch(PORTUGAL, settings=replace(wikidata.settings, cache=tmp_path / "empty")) == whole


def test_missing_and_impossible_ids_are_named_and_the_rest_is_kept(fetch):
    messages = []
    kb = fetch(Selection(ids=["Q100", "Q777", "Q99999999999"]), progress=messages.append)
    assert kb["Q100"].is_actor
    assert "Warning: not found: Q777, Q99999999999." in messages
    with pytest.raises(InputError, match="Nothing was found for Q777"):
        fetch(Selection(ids=["Q777"]))


def test_a_merged_entity_gives_way_to_its_target(fetch, wikidata):
    before = fetch(ANA)
    wikidata.redirects["Q200"] = "Q201"
    after = before.updated(fetch(ANA))
    assert "Q200" not in after
    assert after["Q201"].kind is Kind.PARTY
    assert after["Q100"].items("P102") == ("Q201",)


def test_a_moved_address_is_followed(fetch, wikidata):
    def moved(request, reply):
        if request.path != "/old":
            return reply
        return Reply(status=301, headers=(("Location", f"/w/api.php?{urlencode(request.params)}"),))

    wikidata.interfere = moved
    old = wikidata.settings.wikidata_api.replace("/w/api.php", "/old")
    assert "Q100" in fetch(ANA, settings=replace(wikidata.settings, wikidata_api=old))


def test_a_damaged_cache_says_so(fetch, wikidata):
    fetch(ANA)
    [cache] = (wikidata.settings.cache / "wikidata").iterdir()
    cache.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="delete it"):
        fetch(ANA)


def test_wikidatas_own_replies(fetch, wikidata, shared_data):
    for path in (shared_data / "kb" / "wikidata-samples").glob("*.json"):
        reply = json.loads(path.read_bytes())
        records = reply["entities"].values() if "entities" in reply else [reply]
        wikidata.put(*(record for record in records if "missing" not in record))
    wikidata.redirects["Q16231742"] = "Q3571994"

    kb = fetch(Selection(countries=["Portugal"], ids=["Q182397", "Q16231742", "Q21974469"]))
    assert kb["Q45"].revision == 1428848277
    assert "Portuguese" in kb["Q45"].demonyms
    assert kb["Q182397"].sitelinks > 50
    assert kb["Q3571994"].former_ids == ("Q16231742",)
    assert "Q21974469" not in kb


def test_a_further_property_is_readable(wikidata, clock):
    height = person("Q3", "Tall", P166="1.9")
    height["claims"]["P166"][0]["mainsnak"]["datavalue"]["value"] = {
        "amount": "+1.9",
        "unit": "http://www.wikidata.org/entity/Q11573",
    }
    awards = ["Q50", "Q51", fact("Q52", rank="deprecated"), "1999-05-00", "somevalue", "text"]
    wikidata.put(
        person("Q1", "Honoured", P166=awards),
        person("Q2", "Plain"),
        height,
        item("Q50", "Order of Fish", lang="mul"),
        item("Q11573", "metre"),
    )
    ids = ["Q1", "Q2", "Q3", "Q4"]
    assert fetch_property(ids, "P166", settings=wikidata.settings, clock=clock) == {
        "Q1": ("Order of Fish", "Q51", "1999-05", "unknown", "text"),
        "Q2": (),
        "Q3": ("1.9 metre",),
        "Q4": (),
    }


@pytest.mark.parametrize(("ids", "pid"), [(["Q1"], "party"), (["Q1|Q2"], "P102")])
def test_a_further_property_takes_only_ids(wikidata, ids, pid):
    with pytest.raises(InputError, match="is not a Wikidata"):
        fetch_property(ids, pid, settings=wikidata.settings)
    assert not wikidata.requests
