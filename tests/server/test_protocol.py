import httpx
import pyoxigraph
import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from detente.graph.vocabulary import PREFIXES
from tests.graph.samples import ANA, BRUNO
from tests.graph.test_querying import ENDLESS

WD, DT = rdflib.Namespace(PREFIXES["wd"]), rdflib.Namespace(PREFIXES["dt"])
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
SELECT = "SELECT ?name { ?a dt:opposes/dt:name ?name }"
CONSTRUCT = "CONSTRUCT WHERE { ?a dt:opposes ?b }"
EDGE = (WD[ANA], DT.opposes, WD[BRUNO])
DIRECT = {"content-type": "application/sparql-query"}


def test_sparqlwrapper_works_as_it_comes(endpoint):
    client = SPARQLWrapper(endpoint)
    client.setQuery(SELECT)
    assert client.queryAndConvert().getElementsByTagName("literal")[0].firstChild.data == "Bruno Sá"
    client.setQuery(CONSTRUCT)
    assert list(client.queryAndConvert()) == [EDGE]
    client.setReturnFormat(JSON)
    client.setMethod(POST)
    client.setQuery(SELECT)
    assert client.queryAndConvert()["results"]["bindings"][0]["name"]["value"] == "Bruno Sá"


def test_rdflib_works_as_it_comes(endpoint):
    graph = rdflib.Graph(SPARQLStore(endpoint))
    assert [str(row.name) for row in graph.query(SELECT)] == ["Bruno Sá"]
    assert list(graph.query(CONSTRUCT)) == [EDGE]
    assert list(graph.triples((None, DT.opposes, None))) == [EDGE]
    assert graph.query("ASK { ?a dt:supports ?b }").askAnswer is False


def test_a_query_is_sent_in_any_of_three_ways(endpoint):
    sparql = "ASK { ?a dt:name 'Bruno Sá' FILTER(1 + 1 = 2) }"
    replies = [
        httpx.get(endpoint, params={"query": sparql + " " * 50_000}),
        httpx.post(endpoint, data={"query": sparql}),
        httpx.post(endpoint, content=sparql, headers=DIRECT),
    ]
    assert [reply.json()["boolean"] for reply in replies] == [True] * 3


@pytest.mark.parametrize(
    ("sparql", "accept", "media_type"),
    [
        (SELECT, "*/*", "application/sparql-results+json"),
        (SELECT, "application/json", "application/json"),
        (SELECT, "Text/CSV; charset=UTF-8", "text/csv"),
        (SELECT, "text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values"),
        (SELECT, "application/sparql-results+json;q=0, */*", "application/sparql-results+xml"),
        (SELECT, "text/html, *; q=.2, */*; q=.2", "application/sparql-results+json"),
        (CONSTRUCT, "*/*", "text/turtle"),
        (CONSTRUCT, "application/n-triples", "application/n-triples"),
        (CONSTRUCT, "text/n3", "text/n3"),
        (CONSTRUCT, "application/trig", "application/trig"),
        (CONSTRUCT, "application/ld+json, */*;q=0.9", "application/ld+json"),
        (CONSTRUCT, "application/sparql-results+xml, application/rdf+xml", "application/rdf+xml"),
    ],
)
def test_the_format_is_negotiated(endpoint, sparql, accept, media_type):
    reply = httpx.get(endpoint, params={"query": sparql}, headers={"accept": accept})
    assert reply.headers["content-type"].partition(";")[0] == media_type
    if sparql == SELECT:
        assert "Bruno Sá" in reply.text
    else:
        assert list(rdflib.Graph().parse(data=reply.text, format=media_type)) == [EDGE]


@pytest.mark.parametrize("field", ["default-graph-uri", "named-graph-uri"])
def test_graphs_named_beside_the_query_replace_the_dataset(endpoint, field):
    reply = httpx.get(endpoint, params={"query": "ASK { ?s ?p ?o }", field: "urn:other"})
    assert reply.json()["boolean"] is False


@pytest.mark.parametrize(
    ("method", "parts", "status"),
    [
        ("GET", {"params": {"format": "json"}}, 400),
        ("GET", {"params": {"query": ["ASK {}", "ASK {}"]}}, 400),
        ("GET", {"params": {"query": "ASK {"}}, 400),
        ("GET", {"params": {"query": "CLEAR ALL"}}, 400),
        ("GET", {"params": {"query": "ASK {}", "default-graph-uri": "no iri"}}, 400),
        ("GET", {"params": {"query": SELECT}, "headers": {"accept": "nonsense"}}, 400),
        ("GET", {"params": {"query": SELECT}, "headers": {"accept": "text/turtle"}}, 406),
        ("GET", {"params": {"query": SELECT}, "headers": {"accept": "image/png"}}, 406),
        ("PUT", {"params": {"query": "ASK {}"}}, 405),
        ("POST", {"data": {"update": "CLEAR ALL"}}, 403),
        (
            "POST",
            {"content": "CLEAR ALL", "headers": {"content-type": "application/sparql-update"}},
            403,
        ),
        ("POST", {"content": "ASK {}"}, 415),
        ("POST", {"content": "ASK {}".encode("utf-16"), "headers": DIRECT}, 400),
        ("POST", {"content": "ASK {}" + " " * 100_000, "headers": DIRECT}, 413),
        ("POST", {"content": iter([b" " * 400_000]), "headers": DIRECT}, 413),
    ],
)
def test_a_wrong_request_gets_its_status_and_one_line(endpoint, method, parts, status):
    reply = httpx.request(method, endpoint, **parts)
    assert reply.status_code == status
    assert len(reply.text.splitlines()) == 1


def test_a_runaway_query_times_out_and_the_server_goes_on(serving):
    with serving("--timeout", "1.5") as endpoint:
        reply = httpx.get(endpoint, params={"query": ENDLESS}, timeout=30)
        assert (reply.status_code, "timed out" in reply.text) == (503, True)
        assert httpx.get(endpoint, params={"query": SELECT}).status_code == 200


def test_oxigraph_can_federate_with_it(endpoint):
    sparql = f"SELECT ?b {{ SERVICE <{endpoint}> {{ ?a <{DT.opposes}> ?b }} }}"
    assert [row["b"].value for row in pyoxigraph.Store().query(sparql)] == [str(WD[BRUNO])]


@pytest.mark.parametrize("media_type", ["text/turtle", "application/rdf+xml"])
def test_the_service_describes_itself(endpoint, media_type):
    reply = httpx.get(endpoint, headers={"accept": media_type})
    graph = rdflib.Graph().parse(data=reply.text, format=media_type)
    assert list(graph.objects(None, SD.endpoint)) == [rdflib.URIRef(endpoint)]
    assert list(graph.objects(None, SD.supportedLanguage)) == [SD.SPARQL11Query]


def test_csv_quotes_an_address_with_a_comma(endpoint):
    sparql = "SELECT ?a ?b ?c { VALUES (?a ?b ?c) { (<https://e.example/1,2> UNDEF 'é\\n') } }"
    reply = httpx.get(endpoint, params={"query": sparql}, headers={"accept": "text/csv"})
    assert reply.text == 'a,b,c\r\n"https://e.example/1,2",,"é\n"\r\n'


def test_a_browser_is_sent_to_the_editor(endpoint):
    reply = httpx.get(endpoint, headers={"accept": "text/html,*/*;q=0.8"}, follow_redirects=True)
    assert "<textarea" in reply.text


def test_an_answer_that_can_change_is_not_remembered(endpoint):
    query = {"query": "SELECT (STRUUID () AS ?x) {}"}
    assert httpx.get(endpoint, params=query).text != httpx.get(endpoint, params=query).text
