import json

import pytest
from openapi_spec_validator import validate

from detente.queries.library import named_queries
from tests.queries.valley import ANA, BLUE, BRUNO, CARLA, GIL, GREEN


def test_a_named_query_takes_names_and_gives_labels(parties):
    answer = parties.get("api/opponents", params={"target": "ana lobo", "limit": 1}).json()
    [row] = answer["rows"]
    assert (row["source"], row["source_label"], row["stances"]) == (CARLA, "Carla Paz", 3)
    assert answer["notes"] == [f"target is Ana Lobo ({ANA}).", "These are the first 1 of 5 rows."]


def test_a_party_can_be_given_several_times(parties):
    options = {"source_party": [BLUE, GREEN], "target_party": "RP", "exact_dates": "false"}
    rows = parties.get("api/party-vs-party", params=options).json()["rows"]
    assert {row["source_party"] for row in rows} == {BLUE, GREEN}


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("api/nothing", 404, "/api lists them"),
        ("api/opponents", 400, "needs target"),
        ("api/opponents?target=Q841&colour=red", 400, "no option"),
        ("api/opponents?target=Q841&target=Q842", 400, "only once"),
        ("api/opponents?target=Q841&min_confidence=2", 400, "min_confidence is '2'"),
        ("api/opponents?target=Q841&limit=-1", 400, "limit"),
        ("api/opponents?target=Q841&lang=x y", 400, "en or pt"),
        ("api/opponents?target=Q841&with=P2002", 400, "does not keep P2002"),
    ],
)
def test_a_wrong_request_says_why(parties, address, status, message):
    reply = parties.get(address)
    assert (reply.status_code, message in reply.json()["error"]) == (status, True)


def test_an_ambiguous_name_gets_its_candidates(parties):
    assert set(parties.get("api/opponents?target=Lobo").json()["candidates"]) == {ANA, GIL}


def test_openapi_is_valid_and_its_required_parameters_suffice(parties):
    document = parties.get(parties.get("api").json()["openapi"]).json()
    validate(document)
    assert len(document["paths"]) == len(named_queries())
    values = {"source": BRUNO, "target": ANA, "actor": ANA, "government": "II Valley"}
    for path, operations in document["paths"].items():
        operation = operations["get"]
        if "Needs" not in operation["description"]:
            needed = (each["name"] for each in operation["parameters"] if each["required"])
            reply = parties.get(path, params={name: values.get(name, BLUE) for name in needed})
            assert reply.status_code == 200, reply.text


def reconcile(client, **query):
    reply = client.post("reconcile", data={"queries": json.dumps({"q0": query})})
    return [(found["id"], found["match"]) for found in reply.json()["q0"]["result"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"query": " BRUNO  SA "}, [(BRUNO, True)]),
        ({"query": BRUNO}, [(BRUNO, True)]),
        ({"query": "Blue Party", "type": "Q7278"}, [(BLUE, True)]),
        ({"query": "Blue Party", "type": ["Q5"]}, []),
        ({"query": "Lobo"}, [(ANA, False), (GIL, False)]),
        ({"query": "Lobo", "limit": 1}, [(ANA, False)]),
        ({"query": "Carlla Paz"}, [(CARLA, False)]),
        ({"query": "Zulmira Lobo"}, []),
        ({}, []),
    ],
)
def test_only_a_whole_name_of_one_actor_is_a_match(parties, query, expected):
    assert reconcile(parties, **query) == expected


def test_the_manifest_leads_to_pages_and_suggestions(parties):
    manifest = parties.get("reconcile").json()
    assert "0.2" in manifest["versions"]
    assert "Ana Lobo" in parties.get(manifest["view"]["url"].replace("{{id}}", ANA)).text
    service = manifest["suggest"]["entity"]
    found = parties.get(service["service_url"] + service["service_path"], params={"prefix": "bru"})
    assert [each["id"] for each in found.json()["result"]] == [BRUNO]


@pytest.mark.parametrize(
    ("queries", "status"),
    [
        *((text, 400) for text in ["{", "[1]", '{"q": 1}', '{"q": {"query": 1}}', "[" * 9_000]),
        (json.dumps(dict.fromkeys(range(201), {})), 413),  # noqa: RUF024
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_batch_is_refused(parties, queries, status):
    assert parties.post("reconcile", data={"queries": queries}).status_code == status
