import socket

import httpx
import pytest

from detente.errors import InputError
from detente.server.app import serve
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
        {"origin": "http://127.0.0.1:1"},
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
