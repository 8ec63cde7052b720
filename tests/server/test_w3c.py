"""The W3C's tests of the SPARQL 1.1 Protocol, run from their manifest."""

import httpx
import pytest
import rdflib
from pyoxigraph import NamedNode, RdfFormat, parse, parse_query_results
from pyoxigraph import QueryResultsFormat as Results

from detente.graph.writer import GraphWriter

MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = rdflib.Namespace("http://www.w3.org/2011/http#")
CNT = rdflib.Namespace("http://www.w3.org/2011/content#")
UT = rdflib.Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
QUERY_TESTS = 20


@pytest.fixture(scope="module")
def manifest(shared_data):
    return rdflib.Graph().parse(shared_data / "sparql-protocol" / "manifest.ttl")


@pytest.fixture(scope="module")
def graphs_endpoint(manifest, shared_data, serving, tmp_path_factory):
    """Detente makes no named graphs, so the tests' are put beneath it."""
    directory = tmp_path_factory.mktemp("w3c")
    with GraphWriter(directory, create=True) as writer:
        for data in manifest.objects(None, UT.graphData):
            file = shared_data / "sparql-protocol" / manifest.value(data, UT.graph).split("/")[-1]
            graph = NamedNode(manifest.value(data, rdflib.RDFS.label))
            writer._store.load(path=file, to_graph=graph)
        writer.publish()
    with serving(store=directory) as endpoint:
        yield endpoint


def query_tests(manifest):
    tests = manifest.items(next(manifest.objects(None, MF.entries)))
    return [test for test in tests if "update" not in test.fragment]


def send(manifest, request, endpoint):
    body = manifest.value(request, HT.body)
    headers = manifest.value(request, HT.headers)
    return httpx.request(
        str(manifest.value(request, HT.methodName)),
        manifest.value(request, HT.absolutePath).replace("/sparql/", endpoint),
        content=body
        and manifest.value(body, CNT.chars).encode(manifest.value(body, CNT.characterEncoding)),
        headers={
            str(manifest.value(each, HT.fieldName)): str(manifest.value(each, HT.fieldValue))
            for each in (manifest.items(headers) if headers else ())
        },
    )


def test_the_manifest_has_twenty_tests_of_queries(manifest):
    assert len(query_tests(manifest)) == QUERY_TESTS


@pytest.mark.parametrize("number", range(QUERY_TESTS))
def test_protocol(manifest, graphs_endpoint, number):
    connection = manifest.value(query_tests(manifest)[number], MF.action)
    [request] = manifest.items(manifest.value(connection, HT.requests))
    reply, expected = send(manifest, request, graphs_endpoint), manifest.value(request, HT.resp)

    statuses = {status.fragment for status in manifest.objects(expected, MF.expectedStatus)}
    assert f"StatusCode{reply.status_code // 100}xx" in statuses
    kind, media_type = manifest.value(expected, MF.expectedFormat), reply.headers["content-type"]
    if str(kind) == "RDF":
        list(parse(reply.content, RdfFormat.from_media_type(media_type)))
    elif kind:
        found = parse_query_results(reply.content, Results.from_media_type(media_type))
        assert hasattr(found, "variables") == (str(kind) == "tabular")
        if (truth := manifest.value(expected, MF.expectedBoolean)) is not None:
            assert bool(found) == truth.toPython()
