"""Private states as RDF. Each holds its own evidence, and needs no other node but its run."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad, Store

from detente.graph.terms import address, day, describe
from detente.graph.vocabulary import DT, PROV, RDF, SCHEMA, WD, own_iri
from detente.private_states import PrivateState, Value
from detente.records import Run
from detente.text import digest

_VALUES = {
    Value.COMMITTED: DT.CommittedBelief,
    Value.NON_COMMITTED: DT.NonCommittedBelief,
    Value.REPORTED: DT.ReportedBelief,
    Value.POSITIVE: DT.PositiveSentiment,
    Value.NEGATIVE: DT.NegativeSentiment,
}


def state_quads(state: PrivateState, run: Run) -> Iterator[Quad]:
    source, target, place = state.source, state.target, state.provenance
    chain = " › ".join(voice.text for voice in state.via)
    identity = digest(place.document, chain, source.text, source.span, target, state.value)
    return describe(
        own_iri("state", identity),
        (RDF.type, DT.PrivateState),
        (DT.attitude, _VALUES[state.value]),
        (DT.isNegated, Literal(True) if state.is_negated else None),
        (DT.holder, WD[source.id] if source.id else None),
        (DT.holderText, Literal(source.text)),
        (DT.via, Literal(chain) if chain else None),
        *((DT.viaActor, WD[voice.id]) for voice in state.via if voice.id),
        (DT.aboutKind, Literal(target.kind)),
        (DT.aboutText, Literal(target.text)),
        (DT.trigger, Literal(target.trigger)),
        *((DT.about, WD[actor]) for actor in target.actors),
        (DT.text, Literal(place.text, language=place.lang)),
        (DT.date, day(place.date)),
        (DT.dateIsCapture, Literal(True) if place.date and place.date_is_capture else None),
        (SCHEMA.url, address(place.url)),
        (PROV.wasDerivedFrom, own_iri("article", place.document)),
        (PROV.wasGeneratedBy, own_iri("run", run.id)),
    )


def stored_state_quads(store: Store, article: NamedNode) -> Iterator[Quad]:
    for link in store.quads_for_pattern(None, PROV.wasDerivedFrom, article):
        if Quad(link.subject, RDF.type, DT.PrivateState) in store:
            yield from store.quads_for_pattern(link.subject, None, None)
