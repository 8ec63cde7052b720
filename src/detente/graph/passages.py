"""The stored passages read back as records."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pyoxigraph import Store

from detente.graph.articles import POLARITY_OF, VOICE_OF, stored_article_quads
from detente.graph.terms import select
from detente.graph.vocabulary import DT, RDF, local_name, own_iri
from detente.records import Article, Mention, Pair, Passage, Stance, Voice

_PASSAGES = """
SELECT ?passage ?text ?field ?start ?article ?title ?date ?capture ?outlet ?country {
  ?passage dt:field ?field ; dt:text ?text ; dt:startOffset ?start ; schema:isPartOf ?article .
  ?article schema:headline ?title .
  OPTIONAL { ?article dt:date ?date }
  OPTIONAL { ?article dt:dateIsCapture ?capture }
  OPTIONAL { ?article dt:outlet ?outlet }
  OPTIONAL { ?article dt:outletCountry ?country }
}
"""
_MENTIONS = """
SELECT ?passage ?field ?mention ?text ?start ?end ?actor ?confidence {
  ?mention dt:refersTo ?actor ; dt:passage ?passage ; dt:text ?text ;
    dt:startOffset ?start ; dt:endOffset ?end ; dt:linkConfidence ?confidence .
  ?passage dt:field ?field .
}
"""
_PAIRS = """
SELECT ?passage ?first ?second ?support ?opposition ?sentiment {
  ?pair dt:first ?first ; dt:second ?second ; dt:passage ?passage ;
    dt:supportScore ?support ; dt:oppositionScore ?opposition ; dt:sentiment ?sentiment .
}
"""
_STANCES = """
SELECT ?passage ?source ?target ?polarity ?confidence ?sentiment ?topic ?correction
  ?voice ?reporter ?speaker {
  ?stance dt:sourceMention ?source ; dt:targetMention ?target ; dt:passage ?passage ;
    dt:polarity ?polarity ; dt:confidence ?confidence ; dt:sentiment ?sentiment .
  OPTIONAL { ?stance dt:topic ?topic }
  OPTIONAL { ?stance dt:correction ?correction }
  OPTIONAL { ?stance dt:voice ?voice }
  OPTIONAL { ?stance dt:reporter ?reporter }
  OPTIONAL { ?stance dt:reportedBy ?speaker }
}
"""


class StoredPassage(NamedTuple):
    id: str
    article: Article
    """Without its story, body and addresses."""
    passage: Passage


def count_passages(store: Store) -> int:
    return sum(1 for _ in store.quads_for_pattern(None, RDF.type, DT.Passage))


def passages_of(store: Store, article: str) -> list[StoredPassage]:
    alone = Store()
    alone.extend(stored_article_quads(store, own_iri("article", article)))
    return list(read_passages(alone))


def read_passages(store: Store) -> Iterator[StoredPassage]:
    """Every passage, with its mentions in text order."""
    by_iri: dict[object, Mention] = {}
    mentions, pairs, stances = defaultdict(list), defaultdict(list), defaultdict(list)
    for passage, field, node, text, start, end, actor, confidence in select(store, _MENTIONS):
        by_iri[node] = Mention(
            text=text.value,
            field=field.value,
            start=int(start.value),
            end=int(end.value),
            id=local_name(actor),
            confidence=float(confidence.value),
        )
        mentions[passage].append(by_iri[node])
    for passage, first, second, support, opposition, sentiment in select(store, _PAIRS):
        if first in by_iri and second in by_iri:  # An imported dump may lack them.
            pair = Pair(
                first=by_iri[first],
                second=by_iri[second],
                support=float(support.value),
                opposition=float(opposition.value),
                sentiment=float(sentiment.value),
            )
            pairs[passage].append(pair)
    for row in select(store, _STANCES):
        passage, source, target, polarity, confidence, sentiment, topic, correction, *word = row
        voice, reporter, speaker = word
        if source in by_iri and target in by_iri:
            stance = Stance(
                source=by_iri[source],
                target=by_iri[target],
                polarity=POLARITY_OF[polarity],
                confidence=float(confidence.value),
                sentiment=float(sentiment.value),
                topic=topic and topic.value,
                correction=correction and local_name(correction),
                voice=VOICE_OF.get(voice, Voice.ASSERTED),
                reporter=reporter and reporter.value,
                reported_by=speaker and local_name(speaker),
            )
            stances[passage].append(stance)
    for row in select(store, _PASSAGES):
        node, text, field, start, article, title, date, capture, outlet, country = row
        yield StoredPassage(
            local_name(node),
            Article(
                id=local_name(article),
                story="",
                title=title.value,
                lang=text.language,
                date=date and datetime.date.fromisoformat(date.value),
                date_is_capture=capture is not None,
                outlet=outlet and outlet.value,
                country=country and country.value,
            ),
            Passage(
                text=text.value,
                field=field.value,
                start=int(start.value),
                mentions=tuple(sorted(mentions[node], key=lambda m: m.start)),
                pairs=tuple(sorted(pairs[node], key=lambda p: (p.first.start, p.second.start))),
                stances=tuple(
                    sorted(stances[node], key=lambda s: (s.source.start, s.target.start))
                ),
            ),
        )
