"""The namespaces of the graph. `ontology.ttl` defines the terms in our own."""

from pyoxigraph import NamedNode

PREFIXES: dict[str, str] = {
    "dt": "https://w3id.org/detente/ns#",
    "wd": "http://www.wikidata.org/entity/",
    "wds": "http://www.wikidata.org/entity/statement/",
    "wdv": "http://www.wikidata.org/value/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wdno": "http://www.wikidata.org/prop/novalue/",
    "p": "http://www.wikidata.org/prop/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "pq": "http://www.wikidata.org/prop/qualifier/",
    "pqv": "http://www.wikidata.org/prop/qualifier/value/",
    "wikibase": "http://wikiba.se/ontology#",
    "schema": "http://schema.org/",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "politiquices": "http://www.politiquices.pt/",
}
UNKNOWN_VALUE = "http://www.wikidata.org/.well-known/genid/"
"""How the IRI starts that stands for a value which Wikidata marks as unknown."""


class Namespace:
    """Makes IRIs: `DT.source` for a term, `WD[qid]` for a name known only at run time."""

    def __init__(self, prefix: str) -> None:
        self._iri = PREFIXES[prefix]

    def __getitem__(self, name: str) -> NamedNode:
        return NamedNode(self._iri + name)

    def __getattr__(self, name: str) -> NamedNode:
        if name.startswith("_"):
            raise AttributeError(name)
        # Python looks here only for an attribute that is missing, so each term is made once.
        term = self.__dict__[name] = self[name]
        return term


DT = Namespace("dt")
WD = Namespace("wd")
WDS = Namespace("wds")
WDV = Namespace("wdv")
WDT = Namespace("wdt")
WDNO = Namespace("wdno")
P = Namespace("p")
PS = Namespace("ps")
PSV = Namespace("psv")
PQ = Namespace("pq")
PQV = Namespace("pqv")
WIKIBASE = Namespace("wikibase")
SCHEMA = Namespace("schema")
PROV = Namespace("prov")
RDF = Namespace("rdf")
RDFS = Namespace("rdfs")
SKOS = Namespace("skos")
XSD = Namespace("xsd")
DC = Namespace("dc")
POLITIQUICES = Namespace("politiquices")


def own_iri(kind: str, content_hash: str) -> NamedNode:
    """The IRI of a stance, passage, article or other node that Detente itself makes."""
    return NamedNode(f"urn:detente:{kind}:{content_hash}")


def local_name(node: NamedNode) -> str:
    """The QID of an item, or the hash of one of our own nodes."""
    return node.value.rpartition("/")[2].rpartition(":")[2]
