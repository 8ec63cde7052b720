"""Relations and event classes, with the words that describe them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from pyoxigraph import Literal, Quad

from detente.analysis.events.results import EventClasses
from detente.analysis.larn.results import Relations
from detente.graph.terms import decimal, describe
from detente.graph.vocabulary import DT, RDF, RDFS
from detente.pipeline.results.nodes import actors, event_class, node, relation

_WORDS_IN_A_LABEL = 4


def relation_quads(found: Relations) -> Iterator[Quad]:
    for index, each in enumerate(found.relations):
        yield from describe(
            relation(index),
            (RDF.type, DT.Relation),
            (RDFS.label, _label(each.words, each.lang)),
            (DT.weight, decimal(each.share)),
            *((DT.descriptor, Literal(word, language=each.lang)) for word in each.words),
        )
    for (pair, index), words in found.context.items():
        for word, score in words:
            yield from describe(
                node("context-word", *pair, index, word),
                (RDF.type, DT.ContextWord),
                *actors(pair),
                (DT.relation, relation(index)),
                (DT.text, Literal(word, language=found.relations[index].lang)),
                (DT.weight, decimal(score)),
            )


def event_class_quads(found: EventClasses) -> Iterator[Quad]:
    for index, each in enumerate(found.classes):
        yield from describe(
            event_class(index),
            (RDF.type, DT.EventClass),
            (RDFS.label, _label((top.path for top in each.paths), each.lang)),
            (DT.weight, decimal(each.share)),
        )
        for rank, (path, probability) in enumerate(each.paths):
            yield from describe(
                node("event-path", index, rank),
                (RDF.type, DT.EventPath),
                (DT.eventClass, event_class(index)),
                (DT.text, Literal(path, language=each.lang)),
                (DT.weight, decimal(probability)),
            )


def _label(words: Iterable[str], lang: str) -> Literal:
    return Literal(", ".join(islice(words, _WORDS_IN_A_LABEL)), language=lang)
