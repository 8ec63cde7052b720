import socket

import httpx
import pytest

from detente.errors import InputError
from detente.server.serving import serve
from detente.settings import Settings

SITE = "https://editor.example"


def get(endpoint, headers):
    return httpx.get(endpoint, params={"query": "ASK {}"}, headers=headers)


def test_only_this_machine_is_served_by_default(endpoint):
    assert endpoint.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": SITE},
        {"origin": "null"},
        {"origin": "http://localhost.editor.example"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"},
        {"sec-fetch-site": "cross-site"},
        {"host": "rebound.example:8000"},
        {"host": "localhost.rebound.example", "origin": "http://localhost.rebound.example"},
    ],
)
def test_pages_of_other_sites_are_refused(endpoint, headers):
    reply = get(endpoint, headers)
    assert reply.status_code == 403
    assert "access-control-allow-origin" not in reply.headers


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_our_own_pages_are_answered(endpoint, host):
    headers = {"host": host, "origin": f"http://{host}", "sec-fetch-site": "same-origin"}
    assert get(endpoint, headers).status_code == 200


def test_the_operator_can_let_in_a_site_and_a_name(serving):
    with serving("--allow-origin", SITE + "/", "--allow-host", "graph.example") as endpoint:
        assert get(endpoint, {"host": "graph.example"}).status_code == 200
        assert get(endpoint, {"origin": "https://other.example"}).status_code == 403
        preflight = {"access-control-request-method": "POST", "origin": SITE}
        replies = [
            get(endpoint, {"origin": SITE}),
            httpx.options(endpoint, headers=preflight),
            httpx.get(endpoint, params={"query": "ASK {"}, headers={"origin": SITE}),
        ]
    assert [reply.status_code for reply in replies] == [200, 200, 400]
    assert {reply.headers["access-control-allow-origin"] for reply in replies} == {SITE}


def test_a_port_in_use_gives_one_sentence(store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} is already in use"):
            serve(store, port=port, settings=Settings())


def test_a_program_on_this_machine_may_ask_from_its_own_page(endpoint):
    open_refine = "http://127.0.0.1:3333"
    reply = get(endpoint, {"origin": open_refine})
    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, open_refine)


def test_another_site_may_link_to_a_page_but_not_frame_it_or_run_a_query(endpoint):
    def follow(destination):
        headers = {"sec-fetch-site": "cross-site", "sec-fetch-dest": destination}
        page = endpoint.replace("sparql", "query")
        return httpx.get(page, params={"query": "SELECT (6 * 7 AS ?n) {}"}, headers=headers)

    assert follow("iframe").status_code == 403
    assert "6 * 7" in follow("document").text
    assert "<td" not in follow("document").text


def test_health_is_told_under_any_host_name(endpoint):
    reply = httpx.get(endpoint.replace("sparql", "health"), headers={"host": "10.0.0.7"})
    assert reply.json() == {"status": "ok"}


def test_a_public_address_must_be_one(store):
    with pytest.raises(InputError, match="--public-url"):
        serve(store, public_url="example.org/detente", settings=Settings())
