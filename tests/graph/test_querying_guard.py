import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, Store

from detente.graph.messages import Query, QueryError
from detente.graph.worker import evaluate

# Each of these makes an unguarded Oxigraph call <URL>.
SPELLINGS = [
    "SERVICE <URL> {}",
    "sErViCe<URL>{}",
    "SERVICE:a{}",
    "SERVICESILENT<URL>{}",
    "OPTIONAL { ?a ?b ?c.SERVICE<URL>{} }",
    "OPTIONAL { ?a ?b 1SERVICE<URL>{} }",
    "OPTIONAL { ?a ?b trueSERVICE<URL>{} }",
    "FILTER(1<2)SERVICE#>\n<URL>{}",
    "FILTER(1<2)#>'''\nSERVICE<URL>{}#'''\n",
    "BIND('\\'' AS ?x) SERVICE <URL> {} BIND('' AS ?y)",
    "# a comment\rSERVICE <URL> {}",
    "FILTER EXISTS { SERVICE <URL> {} }",
]


@pytest.fixture(scope="module")
def listener():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            server.calls += 1
            self.send_error(404)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls = 0
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def store():
    store = Store()
    store.update("INSERT DATA { <urn:a> <urn:b> 1, true }")
    return store


def aimed_at(listener, pattern):
    query = f"PREFIX : <URL> SELECT * {{ {pattern} }}"
    return query.replace("URL", f"http://127.0.0.1:{listener.server_port}/")


def answer(store, sparql, endpoints=()):
    body = evaluate(store, Query(sparql), max_result_mb=1, endpoints=endpoints).body
    return json.loads(body)["results"]["bindings"]


@pytest.mark.parametrize("pattern", SPELLINGS)
def test_service_is_refused_however_it_is_spelt(store, listener, pattern):
    sparql = aimed_at(listener, pattern)
    listener.calls = 0
    with pytest.raises(QueryError, match="SERVICE is refused"):
        answer(store, sparql)
    assert listener.calls == 0
    with suppress(OSError, RuntimeError):
        list(store.query(sparql))
    assert listener.calls > 0


@pytest.mark.parametrize(
    "pattern",
    [
        *SPELLINGS,
        "SERVICE <URLlisted/more> {}",
        "SERVICE <URLlisted> {} SERVICE <URL> {}",
        "SERVICE <URLlisted> { SERVICE <URL> {} }",
        "SERVICE #SERVICE <URLlisted>\n <URL> {}",
        "VALUES ?where { <URL> } SERVICE ?where {}",
    ],
)
def test_a_listed_endpoint_opens_the_way_to_no_other(store, listener, pattern):
    listener.calls = 0
    listed = f"http://127.0.0.1:{listener.server_port}/listed"
    with pytest.raises(QueryError):
        answer(store, aimed_at(listener, pattern), [listed])
    assert listener.calls == 0


@pytest.mark.parametrize("keyword", [r"\u0053ERVICE", r"SERV\U00000049CE"])
def test_the_parser_reads_no_escape_in_a_keyword(store, listener, keyword):
    listener.calls = 0
    with pytest.raises(QueryError):
        answer(store, aimed_at(listener, keyword + " <URL> {}"))
    assert listener.calls == 0


GLUE = ["?", "$", ":", "_:", "a", "1", "true", ".", "-", " ", "\\", "#", "\n", "'", "@", "<urn:b>"]


@given(
    st.sampled_from(["", "?a ", "?a ?b ", "?a <urn:b>"]),
    st.lists(st.sampled_from(GLUE), max_size=3),
)
def test_nothing_glued_before_the_keyword_lets_it_through(store, listener, start, glue):
    listener.calls = 0
    with suppress(QueryError):
        answer(store, aimed_at(listener, f"{{ {start}{''.join(glue)}SERVICE<URL>{{}} }}"))
    assert listener.calls == 0


@pytest.mark.parametrize(
    ("pattern", "variable", "value"),
    [
        ('BIND("secret service" AS ?service)', "service", "secret service"),
        ("BIND('''SERVICE <a:b> {}''' AS $civilService)", "civilService", "SERVICE <a:b> {}"),
        ("BIND(<urn:world/Service#a> AS ?x)", "x", "urn:world/Service#a"),
        ("BIND(schema:NewsService AS ?x)", "x", "http://schema.org/NewsService"),
        ("BIND(1 AS ?x) # SERVICE wikibase:label {}\n", "x", "1"),
    ],
)
def test_the_word_is_harmless_anywhere_else(store, pattern, variable, value):
    assert answer(store, f"SELECT * {{ {pattern} }}")[0][variable]["value"] == value


@given(st.lists(st.sampled_from([*GLUE, "service", "SERVICE", '"', "\\u", "ſervice"])).map("".join))
def test_strings_keep_their_meaning(store, words):
    assert answer(store, f"SELECT ({Literal(words)} AS ?x) {{}}")[0]["x"]["value"] == words
