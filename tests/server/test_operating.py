"""The server as an operator meets it: behind a proxy, beside a build, and under load."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from detente.graph.writer import GraphWriter
from tests.graph.samples import BRUNO, RUN, extraction, write_store
from tests.graph.test_querying import COUNT, ENDLESS, eventually
from tests.server.reading import table

PUBLIC = "https://news.example/graphs/detente"
BATCH = 20


def count(client, comment=""):
    reply = client.get("sparql", params={"query": f"{COUNT} #{comment}"})
    return int(reply.json()["results"]["bindings"][0]["n"]["value"])


def test_a_proxy_may_keep_or_strip_the_prefix(visiting):
    with visiting("--public-url", f"{PUBLIC}/") as client:
        client.headers.update({"host": "news.example", "origin": "https://news.example"})
        for prefix in ("", "graphs/detente/"):
            assert f"<{PUBLIC}/sparql>" in client.get(f"{prefix}sparql").text
            assert client.get(f"{prefix}reconcile").json()["view"]["url"].startswith(PUBLIC)
            assert client.get(f"{prefix}api/openapi.json").json()["servers"] == [{"url": PUBLIC}]
            page = client.get(f"{prefix}actor?id={BRUNO}").text
            assert ("Bruno Sá" in page, '="/' in page) == (True, False)
        assert client.get("graphs/detente").url.path == "/graphs/detente/"


def test_the_prefix_may_be_the_name_of_a_page(visiting):
    with visiting("--public-url", "https://example.org/news") as client:
        for prefix in ("", "news/"):
            assert len(table(client, f"{prefix}news", "stances")) == 1


def test_a_build_shows_in_whole_batches_without_a_restart(visiting, tmp_path):
    def build():
        with GraphWriter(tmp_path) as writer:
            for batch in range(8):
                titles = (f"Story {batch} {n}" for n in range(BATCH))
                writer.replace([extraction(title=title) for title in titles], RUN)
                writer.publish()
                time.sleep(0.1)

    with visiting(store=write_store(tmp_path)) as client, ThreadPoolExecutor(1) as thread:
        seen, building = {count(client)}, thread.submit(build)
        while not building.done():
            seen |= {count(client), len(table(client, "news", "stances"))}
        assert {number % BATCH for number in seen} == {0}
        assert count(client) == 8 * BATCH
        eventually(lambda: len(table(client, "news", "stances")) == 8 * BATCH)
        eventually(lambda: len(list((tmp_path / "snapshots").iterdir())) == 1)


def test_a_store_that_goes_is_unhealthy_and_its_folder_stays_private(visiting, tmp_path):
    with visiting(store=write_store(tmp_path / "secret")) as client:
        assert client.get("").is_success
        shutil.rmtree(tmp_path / "secret")
        for reply in map(client.get, ["health", "", "sparql?query=ASK{}"]):
            assert (reply.status_code, "secret" in reply.text) == (503, False)


def test_sixteen_clients_lose_no_good_request_to_runaways(visiting):
    def send(number):
        with httpx.Client(base_url=root, timeout=60) as client:
            if number < 2:
                return [client.post("sparql", data={"query": ENDLESS}).status_code]
            return [count(client, f"{number} {n}") for n in range(15)]

    # The runaways take every worker.
    limits = {"query_workers": 2, "query_patience": 0.5, "query_timeout": 6}
    with visiting(**limits) as server, ThreadPoolExecutor(16) as threads:
        root = server.base_url
        runaways = [threads.submit(send, number) for number in range(2)]
        time.sleep(1)
        assert list(threads.map(send, range(2, 16))) == [[1] * 15] * 14
        assert [each.result() for each in runaways] == [[503]] * 2


def test_service_reaches_a_listed_endpoint(visiting, endpoint):
    sparql = f"SELECT ?b {{ service SILENT <{endpoint}> {{ ?a dt:opposes ?b }} }}"
    with visiting("--allow-service", endpoint) as client:
        assert BRUNO in client.get("sparql", params={"query": sparql}).text
        other = client.get("sparql", params={"query": sparql.replace("/sparql", "/sparql/")})
    assert (other.status_code, f"unless it calls <{endpoint}>" in other.text) == (400, True)


def test_a_download_past_its_limit_is_refused_whole(visiting, tmp_path):
    store = write_store(tmp_path, [extraction(title=title) for title in ("One", "Two")])
    with visiting(store=store, max_csv_sentences=1) as client:
        assert "DETENTE_MAX_CSV_SENTENCES" in client.get("news?csv=stances").text
