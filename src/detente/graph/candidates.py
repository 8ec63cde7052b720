"""The candidates for a user's list as RDF. They say nothing in Wikidata's vocabulary."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Quad, Store

from detente.graph.articles import dating
from detente.graph.terms import address, decimal, describe, select
from detente.graph.vocabulary import DT, PROV, RDF, RDFS, SCHEMA, WD, local_name, own_iri
from detente.records import FactCandidate, Person
from detente.text import digest


class Lead(NamedTuple):
    """A candidate that the user has been shown."""

    candidate: FactCandidate
    rank: int
    """Among all who are not on the list, from 1."""
    round: int
    """Which of the runs that showed someone new was the first to show them, from 1."""


def list_node(name: str) -> NamedNode:
    return own_iri("list", digest(name))


def list_quads(name: str, leads: Iterable[Lead]) -> Iterator[Quad]:
    node = list_node(name)
    yield from describe(node, (RDF.type, DT.PeopleList), (RDFS.label, Literal(name)))
    for lead in leads:
        yield from _lead_quads(lead, node)


def stored_list_quads(store: Store, node: NamedNode) -> list[Quad]:
    """The list with its candidates and sentences, even those whose candidate has been removed."""
    parts = (quad.subject for quad in store.quads_for_pattern(None, DT.forList, node))
    return [quad for part in (node, *parts) for quad in store.quads_for_pattern(part, None, None)]


def rounds_shown(store: Store, name: str) -> dict[Person, int]:
    """The list's stored candidates, each with their round."""
    rows = select(
        store,
        f"""SELECT ?name ?person ?round {{
              ?candidate dt:forList {list_node(name)} ; rdfs:label ?name ; dt:round ?round .
              OPTIONAL {{ ?candidate dt:person ?person }}
            }} ORDER BY ?round ?name ?person""",
    )
    return {
        Person(label.value, item and local_name(item)): int(number.value)
        for label, item, number in rows
    }


def _lead_quads(lead: Lead, people_list: NamedNode) -> Iterator[Quad]:
    candidate, person = lead.candidate, lead.candidate.person
    node = own_iri("candidate", digest(people_list.value, person.id or person.name))
    yield from describe(
        node,
        (RDF.type, DT.Candidate),
        (DT.forList, people_list),
        (RDFS.label, Literal(person.name)),
        (DT.person, WD[person.id] if person.id else None),
        (DT.score, decimal(candidate.score)),
        (DT.rank, Literal(lead.rank)),
        (DT.round, Literal(lead.round)),
        (DT.count, Literal(candidate.sentences)),
    )
    for rank, (score, sentence) in enumerate(candidate.best, 1):
        article = sentence.article
        part = own_iri("candidate-sentence", digest(node.value, article.id, sentence.text))
        origin = (PROV.wasDerivedFrom, own_iri("article", article.id))
        yield from describe(node, (DT.candidateSentence, part), origin)
        yield from describe(
            part,
            (RDF.type, DT.CandidateSentence),
            (DT.forList, people_list),
            (DT.text, Literal(sentence.text, language=article.lang)),
            (DT.score, decimal(score)),
            (DT.rank, Literal(rank)),
            (SCHEMA.url, address(article.url)),
            *dating(article),
            origin,
        )
