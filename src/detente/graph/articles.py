"""An article, its passages and its stances as RDF, and the run that found them."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad, Store

from detente.graph.terms import address, day, decimal, describe, string
from detente.graph.vocabulary import DT, PROV, RDF, SCHEMA, WD, own_iri
from detente.records import (
    Article,
    Extraction,
    Mention,
    Pair,
    Passage,
    Polarity,
    Run,
    Stance,
    Voice,
)
from detente.text import digest

POLARITIES = {Polarity.SUPPORT: DT.Support, Polarity.OPPOSITION: DT.Opposition}
POLARITY_OF = {node: polarity for polarity, node in POLARITIES.items()}
VOICES = {Voice.ASSERTED: DT.Asserted, Voice.OWN_WORDS: DT.OwnWords, Voice.HEARSAY: DT.Hearsay}
VOICE_OF = {node: voice for voice, node in VOICES.items()}
SHORTCUTS = {DT.Support: DT.supports, DT.Opposition: DT.opposes}


def extraction_quads(extraction: Extraction, run: Run) -> Iterator[Quad]:
    """All that the graph says of one article, the run's own description apart."""
    article = extraction.article
    yield from article_quads(article)
    for passage in extraction.passages:
        yield from passage_quads(passage, article, own_iri("run", run.id))


def stored_article_quads(store: Store, article: NamedNode) -> list[Quad]:
    """The article and all that hangs from it: its passages, mentions, pairs and stances."""
    nodes = {article, *_pointing_at(store, article, DT.article), *passage_nodes(store, article)}
    return [quad for node in nodes for quad in store.quads_for_pattern(node, None, None)]


def passage_nodes(store: Store, article: NamedNode) -> set[NamedNode]:
    """The article's passages, with their mentions, pairs and stances."""
    passages = _pointing_at(store, article, SCHEMA.isPartOf)
    return {
        *passages,
        *(part for each in passages for part in _pointing_at(store, each, DT.passage)),
    }


def run_quads(run: Run) -> Iterator[Quad]:
    return describe(
        own_iri("run", run.id),
        (RDF.type, PROV.Activity),
        (RDF.type, DT.Run),
        (DT.model, Literal(run.model)),
        (DT.knowledgeBase, Literal(run.knowledge_base)),
        (DT.settings, Literal(run.settings)),
    )


def article_quads(article: Article) -> Iterator[Quad]:
    return describe(
        own_iri("article", article.id),
        (RDF.type, SCHEMA.NewsArticle),
        (SCHEMA.headline, Literal(article.title, language=article.lang)),
        (SCHEMA.inLanguage, Literal(article.lang)),
        (SCHEMA.datePublished, None if article.date_is_capture else day(article.date)),
        (SCHEMA.url, address(article.url)),
        (DT.originalUrl, address(article.original_url)),
        (DT.outlet, string(article.outlet)),
        (DT.outletCountry, string(article.country)),
        *dating(article),
    )


def stance_quads(
    node: NamedNode, stance: Stance, article: Article, evidence: str
) -> Iterator[Quad]:
    """What every stance has, whether extracted or imported."""
    return describe(
        node,
        (RDF.type, DT.Stance),
        (DT.source, WD[_qid(stance.source)]),
        (DT.target, WD[_qid(stance.target)]),
        (DT.polarity, POLARITIES[stance.polarity]),
        (DT.confidence, decimal(stance.confidence)),
        (DT.voice, VOICES[stance.voice]),
        (DT.reporter, string(stance.reporter)),
        (DT.reportedBy, WD[stance.reported_by] if stance.reported_by else None),
        (DT.evidence, Literal(evidence, language=article.lang)),
        (DT.article, own_iri("article", article.id)),
        *dating(article),
    )


def dating(article: Article) -> list[tuple[NamedNode, Literal | None]]:
    is_capture = Literal(True) if article.date and article.date_is_capture else None
    return [(DT.date, day(article.date)), (DT.dateIsCapture, is_capture)]


def passage_quads(passage: Passage, article: Article, run: NamedNode) -> Iterator[Quad]:
    node = own_iri("passage", digest(article.id, passage.field, passage.start))
    yield from describe(
        node,
        (RDF.type, DT.Passage),
        (SCHEMA.isPartOf, own_iri("article", article.id)),
        (DT.text, Literal(passage.text, language=article.lang)),
        (DT.field, Literal(passage.field)),
        (DT.startOffset, Literal(passage.start)),
        (PROV.wasGeneratedBy, run),
    )
    for mention in passage.mentions:
        yield from _mention_quads(mention, node)
    for pair in passage.pairs:
        yield from _pair_quads(pair, node)
    for stance in passage.stances:
        yield from _extracted_stance_quads(stance, passage.text, article, node, run)


def mention_iri(mention: Mention, passage: NamedNode) -> NamedNode:
    return own_iri("mention", digest(passage.value, mention.start, mention.end, mention.id))


def _mention_quads(mention: Mention, passage: NamedNode) -> Iterator[Quad]:
    return describe(
        mention_iri(mention, passage),
        (RDF.type, DT.Mention),
        (DT.passage, passage),
        (DT.text, Literal(mention.text)),
        (DT.startOffset, Literal(mention.start)),
        (DT.endOffset, Literal(mention.end)),
        (DT.refersTo, WD[_qid(mention)]),
        (DT.linkConfidence, decimal(mention.confidence)),
    )


def _pair_quads(pair: Pair, passage: NamedNode) -> Iterator[Quad]:
    first, second = mention_iri(pair.first, passage), mention_iri(pair.second, passage)
    return describe(
        own_iri("pair", digest(first.value, second.value)),
        (RDF.type, DT.Pair),
        (DT.passage, passage),
        (DT.first, first),
        (DT.second, second),
        (DT.supportScore, decimal(pair.support)),
        (DT.oppositionScore, decimal(pair.opposition)),
        (DT.sentiment, decimal(pair.sentiment)),
    )


def _extracted_stance_quads(
    stance: Stance, evidence: str, article: Article, passage: NamedNode, run: NamedNode
) -> Iterator[Quad]:
    source, target = mention_iri(stance.source, passage), mention_iri(stance.target, passage)
    node = own_iri("stance", digest(source.value, target.value, stance.polarity))
    yield from stance_quads(node, stance, article, evidence)
    yield from describe(
        node,
        (DT.sentiment, decimal(stance.sentiment)),
        (DT.topic, string(stance.topic)),
        (DT.correction, own_iri("correction", stance.correction) if stance.correction else None),
        (DT.passage, passage),
        (DT.sourceMention, source),
        (DT.targetMention, target),
        (PROV.wasGeneratedBy, run),
    )


def _qid(mention: Mention) -> str:
    if mention.id is None:
        raise ValueError(f"The mention {mention.text!r} is in a passage, but is not linked.")
    return mention.id


def _pointing_at(store: Store, node: NamedNode, link: NamedNode) -> list[NamedNode]:
    quads = store.quads_for_pattern(None, link, node)
    return [quad.subject for quad in quads if isinstance(quad.subject, NamedNode)]
