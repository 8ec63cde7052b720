"""What only the Elasticsearch back end has: indexes on a server, logins and TLS."""

import base64
import ssl
import traceback
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import trustme

from detente.errors import DetenteError, InputError, ServiceError
from detente.kb.base import KnowledgeBase
from detente.kb.index import Alias, open_index
from detente.settings import Settings
from tests.kb.loopback import Reply, serving
from tests.kb.records import person
from tests.kb.search_server import free_port

SECRET = "hunter2"
JSON = (("Content-Type", "application/json"),)
FOUND = [(Alias("Q1", "Ana Costa"),)]


def new_kb():
    """One that the server has not seen."""
    return KnowledgeBase.from_records([person("Q1", "Ana Costa"), person("Q2", uuid.uuid4().hex)])


def indexes(server, kb):
    return list(httpx.get(f"{server}/detente-*{kb.digest}*", trust_env=False).json())


def proxy_to(server, intercept=lambda request: None):
    """Forward to the real server, unless `intercept` has a reply of its own."""

    def answer(request):
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        if reply := intercept(request):
            return reply
        url = server + request.path.removeprefix("/search")
        headers = {"Content-Type": request.headers.get("Content-Type", "application/json")}
        response = client.request(request.command, url, content=body, headers=headers)
        return Reply(response.content, response.status_code, JSON)

    client = httpx.Client(trust_env=False, timeout=60)
    return answer


def basic(login):
    return f"Basic {base64.b64encode(login.encode()).decode()}"


def require(authorization):
    def check(request):
        given = request.headers.get("Authorization")
        refusal = f'{{"error": {{"type": "{SECRET}", "reason": "{given} {SECRET}"}}}}'
        return None if given == authorization else Reply(refusal.encode(), 401, JSON)

    return check


def refusal(address, error=ServiceError, **settings):
    """The message, having checked that not even a traceback would show the secret."""
    with pytest.raises(error) as caught:
        open_index(new_kb(), address=address, settings=Settings(**settings))
    assert SECRET not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


def test_a_known_knowledge_base_is_not_indexed_again(search_server):
    kb, requests = new_kb(), []
    open_index(kb, address=search_server, settings=Settings())
    with serving(proxy_to(search_server, lambda request: requests.append(request.command))) as url:
        index = open_index(kb, address=url, settings=Settings())
        assert requests == ["GET"]
        index.lookup([f"name {n}" for n in range(150)])
        assert requests == ["GET", "POST"]


def test_builders_at_the_same_time_leave_one_index(search_server, tmp_path):
    kb = new_kb()

    def build(_):
        return open_index(kb, address=search_server, settings=Settings(), store=tmp_path)

    with ThreadPoolExecutor(3) as pool:
        built = list(pool.map(build, range(3)))
    assert [index.lookup(["Costa"]) for index in built] == [FOUND] * 3
    assert len(indexes(search_server, kb)) == 1


def test_an_old_index_goes_when_its_last_store_moves_on(search_server, tmp_path):
    old, new = new_kb(), new_kb()

    def use(kb, store):
        return open_index(kb, address=search_server, settings=Settings(), store=tmp_path / store)

    use(old, "a")
    of_b = use(old, "b")
    assert use(new, "a").lookup(["Costa"]) == FOUND
    assert of_b.lookup(["Costa"]) == FOUND
    use(new, "b")
    assert indexes(search_server, old) == []
    with pytest.raises(ServiceError, match="index_not_found"):
        of_b.lookup(["Costa"])


def test_a_failed_build_leaves_nothing_and_keeps_the_old_index(search_server, tmp_path):
    old, new = new_kb(), new_kb()
    index = open_index(old, address=search_server, settings=Settings(), store=tmp_path)

    def reject(request):
        return Reply(b'{"errors": true}', headers=JSON) if "_bulk" in request.path else None

    failing = pytest.raises(ServiceError, match="did not accept every name")
    with serving(proxy_to(search_server, reject)) as url, failing:
        open_index(new, address=url, settings=Settings(), store=tmp_path)
    assert indexes(search_server, new) == []
    assert index.lookup(["Costa"]) == FOUND


@pytest.mark.parametrize(
    "responses",
    [
        "[]",
        '[{"timed_out": true, "_shards": {"failed": 0}}]',
        '[{"timed_out": false, "_shards": {"failed": 1}}]',
    ],
)
def test_a_partial_answer_is_an_error(search_server, responses):
    def spoil(request):
        body = f'{{"responses": {responses}}}'.encode()
        return Reply(body, headers=JSON) if "_msearch" in request.path else None

    with serving(proxy_to(search_server, spoil)) as url:
        index = open_index(new_kb(), address=url, settings=Settings())
        with pytest.raises(ServiceError, match="look-up"):
            index.lookup(["Costa"])


@pytest.mark.parametrize(
    ("login", "settings", "authorization"),
    [
        ("", {"index_api_key": "aWQ6a2V5\n"}, "ApiKey aWQ6a2V5"),
        ("", {"index_api_key": "id:key"}, "ApiKey aWQ6a2V5"),
        ("", {"index_user": "desk", "index_password": "pässword"}, basic("desk:pässword")),
        ("desk@", {"index_password": SECRET}, basic(f"desk:{SECRET}")),
        ("desk:a%20b/c@d#e@", {}, basic("desk:a b/c@d#e")),
    ],
)
def test_logins_over_tls_behind_a_path(search_server, tmp_path, login, settings, authorization):
    with serving(proxy_to(search_server, require(authorization)), tls=_tls(tmp_path)) as url:
        index = open_index(
            new_kb(),
            address=f"{url}/search/".replace("://", f"://{login}"),
            settings=Settings(index_ca_file=str(tmp_path / "ca.pem"), **settings),
        )
        assert index.lookup(["Costa"]) == FOUND


def _tls(folder, host="127.0.0.1"):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(host).configure_cert(context)
    return context


def test_a_certificate_that_is_unknown_or_another_hosts_gets_no_request(tmp_path):
    requests = []
    with serving(requests.append, tls=_tls(tmp_path)) as url:
        assert "TLS" in refusal(url, index_api_key=SECRET)
    with serving(requests.append, tls=_tls(tmp_path, "search.example.org")) as url:
        assert "TLS" in refusal(url, index_api_key=SECRET, index_ca_file=str(tmp_path / "ca.pem"))
    assert not requests


def test_a_refused_login_holds_no_secret():
    with serving(require("something else")) as url:
        assert "refused the login" in refusal(url, index_api_key=SECRET)
        assert "refused the login" in refusal(url, index_user="desk", index_password=SECRET)
        assert f"at {url} refused" in refusal(url.replace("://", f"://desk:{SECRET}@"))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(SECRET.encode(), 403), "refused this login access"),
        (Reply(b"<html>", 401, (("Content-Type", "text/html"),)), "refused the login"),
        (Reply(f'{{"error": {{"type": "{SECRET}"}}}}'.encode(), 500, JSON), "HTTP 500"),
        (Reply(f"<p>{SECRET}".encode(), 200, (("Content-Type", "text/html"),)), "does not answer"),
        (Reply(b'{"status": "fine"}', 200, JSON), "does not answer"),
    ],
)
def test_other_answers_hold_no_secret(reply, message):
    with serving(lambda _: reply) as url:
        assert message in refusal(url, index_api_key=SECRET)


def test_a_server_that_is_down_is_an_error_and_not_a_fallback():
    assert "cannot be reached" in refusal(f"http://desk:{SECRET}@127.0.0.1:{free_port()}")


@pytest.mark.parametrize(
    "address",
    [
        "",
        f"desk:{SECRET}@HOST",
        f"http://HOST{SECRET}",
        f"http://HOST/?api_key={SECRET}",
        f"ftp://desk:{SECRET}@HOST",
    ],
)
def test_a_malformed_address_is_not_repeated(address):
    with serving(lambda _: Reply()) as url:
        address = address.replace("HOST", url.removeprefix("http://"))
        assert "must look like" in refusal(address, InputError)


def test_mistaken_settings(tmp_path):
    (tmp_path / "bad.pem").write_text("not a certificate")
    with serving(lambda _: Reply(), tls=_tls(tmp_path)) as url:
        assert "one line" in refusal(url, InputError, index_api_key=f"{SECRET}\nmore")
        assert "no user" in refusal(url, InputError, index_password=SECRET)
        for name in ("absent.pem", "bad.pem"):
            assert "CA_FILE" in refusal(url, DetenteError, index_ca_file=str(tmp_path / name))
