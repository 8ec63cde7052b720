"""Corrections as RDF, and back.

They hang from no article or passage, so nothing that replaces those takes them away. They use
none of a stance's properties, or a query for stances would find them too.
"""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from pyoxigraph import Literal, NamedNode, Quad, QuerySolution, Store

from detente.graph.articles import POLARITIES, POLARITY_OF, passage_nodes, passage_quads
from detente.graph.corrections.applying import corrected
from detente.graph.passages import passages_of
from detente.graph.terms import day, describe, describes, select, string
from detente.graph.vocabulary import DT, PROV, RDF, SCHEMA, WD, XSD, local_name, own_iri
from detente.records import HEADLINE_DIGITS, Article, Correction, Mention

_CORRECTIONS = """
SELECT * {
  ?node a dt:Correction ; dt:corrects ?article ; dt:text ?text ; dt:field ?field ;
    dt:startOffset ?start ; dt:verdict ?verdict ; schema:author ?author ;
    prov:generatedAtTime ?time ;
    dt:checkedSource ?source ; dt:sourceStart ?source_start ; dt:sourceEnd ?source_end ;
    dt:checkedTarget ?target ; dt:targetStart ?target_start ; dt:targetEnd ?target_end .
  OPTIONAL { ?node dt:story ?story }
  OPTIONAL { ?node dt:articleDate ?date }
  OPTIONAL { ?node dt:checkedPolarity ?polarity }
  OPTIONAL { ?node dt:checkedTopic ?topic }
  OPTIONAL { ?node dt:isMutual ?is_mutual }
}
"""


def correction_quads(correction: Correction) -> Iterator[Quad]:
    source, target, polarity = correction.source, correction.target, correction.polarity
    return describe(
        own_iri("correction", correction.id),
        (RDF.type, DT.Correction),
        (DT.corrects, own_iri("article", correction.article)),
        (DT.story, string(correction.story)),
        (DT.articleDate, day(correction.date)),
        (DT.text, Literal(correction.sentence, language=correction.lang)),
        (DT.field, Literal(source.field)),
        (DT.startOffset, Literal(correction.start)),
        (DT.checkedSource, WD[str(source.id)]),
        (DT.sourceStart, Literal(source.start)),
        (DT.sourceEnd, Literal(source.end)),
        (DT.checkedTarget, WD[str(target.id)]),
        (DT.targetStart, Literal(target.start)),
        (DT.targetEnd, Literal(target.end)),
        (DT.checkedPolarity, POLARITIES[polarity] if polarity else None),
        (DT.checkedTopic, string(correction.topic)),
        (DT.isMutual, Literal(True) if correction.is_mutual else None),
        (DT.verdict, Literal(correction.verdict)),
        (SCHEMA.author, Literal(correction.author)),
        (PROV.generatedAtTime, Literal(correction.time.isoformat(), datatype=XSD.dateTime)),
    )


def read_corrections(store: Store) -> list[Correction]:
    """Oldest first, those that were later overruled included."""
    return sorted(map(_correction, select(store, _CORRECTIONS)), key=lambda c: (c.time, c.id))


def _correction(row: QuerySolution) -> Correction:
    sentence, offset = row["text"].value, int(row["start"].value)

    def mention(role: str) -> Mention:
        start, end = (int(row[f"{role}_{bound}"].value) for bound in ("start", "end"))
        return Mention(
            text=sentence[start - offset : end - offset],
            field=row["field"].value,
            start=start,
            end=end,
            id=local_name(row[role]),
            confidence=1,
        )

    return Correction(
        article=local_name(row["article"]),
        story=row["story"] and row["story"].value,
        date=row["date"] and datetime.date.fromisoformat(row["date"].value),
        lang=row["text"].language,
        sentence=sentence,
        start=offset,
        source=mention("source"),
        target=mention("target"),
        polarity=row["polarity"] and POLARITY_OF[row["polarity"]],
        is_mutual=row["is_mutual"] is not None,
        topic=row["topic"] and row["topic"].value,
        verdict=row["verdict"].value,
        author=row["author"].value,
        time=datetime.datetime.fromisoformat(row["time"].value),
    )


def rewritten_quads(
    store: Store, article: str, corrections: Sequence[Correction]
) -> tuple[set[Quad], set[Quad]]:
    """The triples of a stored article's passages, as they are and as they should be."""
    stored = passages_of(store, article)
    if not stored:
        return set(), set()
    nodes = passage_nodes(store, own_iri("article", article))
    old = {quad for node in nodes for quad in store.quads_for_pattern(node, None, None)}
    run = next(cast(NamedNode, q.object) for q in old if q.predicate == PROV.wasGeneratedBy)
    passages = corrected((each.passage for each in stored), corrections)
    return old, {q for passage in passages for q in passage_quads(passage, stored[0].article, run)}


class StoredCorrections:
    """A store's corrections, found by the article that they bear on."""

    def __init__(self, store: Store) -> None:
        self.by_article: dict[str, list[Correction]] = defaultdict(list)
        self._displaced: dict[str, list[Correction]] = defaultdict(list)
        for correction in read_corrections(store):
            self.by_article[correction.article].append(correction)
            if correction.story and not describes(store, own_iri("article", correction.article)):
                self._displaced[correction.story[:HEADLINE_DIGITS]].append(correction)

    def of(self, article: Article) -> list[Correction]:
        """Its own, and those of another copy of its story, whose place it has taken."""
        displaced = self._displaced.get(article.story[:HEADLINE_DIGITS], ())
        inherited = (_moved(each, article) for each in displaced if each.article != article.id)
        return [*self.by_article.get(article.id, ()), *filter(None, inherited)]


def _moved(correction: Correction, article: Article) -> Correction | None:
    """A tag, a quote or an update can move the names, or take their sentence away."""
    field, text = correction.source.field, getattr(article, correction.source.field)
    is_same = field == "title" or correction.story == article.story
    if not is_same and correction.sentence not in text:
        return None
    offset = 0 if is_same else text.index(correction.sentence) - correction.start

    def place(name: Mention) -> Mention | None:
        starts = [found.start() for found in re.finditer(re.escape(name.text), text, re.IGNORECASE)]
        start = min(starts, key=lambda at: abs(at - name.start - offset), default=None)
        return None if start is None else replace(name, start=start, end=start + len(name.text))

    source, target = place(correction.source), place(correction.target)
    if not (source and target):
        return None
    moved = replace(correction, article=article.id, date=article.date, source=source, target=target)
    if field == "title" and not correction.start:
        return replace(moved, sentence=text)
    start = correction.start + source.start - correction.source.start
    return replace(moved, start=start, sentence=text[start : start + len(correction.sentence)])
