"""Politiquices relations as stances, with their articles and actors."""

import dataclasses
import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad, Store

from detente.errors import InputError
from detente.graph.articles import article_quads, stance_quads
from detente.graph.facts import entity_quads
from detente.graph.incoming import Incoming
from detente.graph.politiquices.reading import LABELS, MUTUAL_LABELS, NEUTRAL, Relation, Row
from detente.graph.terms import describe, is_item
from detente.graph.vocabulary import DT, POLITIQUICES, PROV, RDF, WD, WDT, own_iri
from detente.kb.entity import Entity
from detente.kb.kinds import HUMAN
from detente.kb.statements import Item, Statement
from detente.news.cleaning import make_article
from detente.news.dates import parse_date
from detente.news.voices import voiced
from detente.records import LANGUAGES, Article, Mention, Stance
from detente.text import digest


def convert(
    rows: Iterable[Row], graph: Store, *, origin: list[Quad], today: datetime.date
) -> Incoming:
    """`graph` is the file's own, if it is RDF, and `origin` describes this import."""
    incoming = Incoming(shared=origin)
    names: dict[str, set[str]] = defaultdict(set)
    seen: Counter[str] = Counter()
    for relation, article in sorted(_usable(rows, incoming, today), key=lambda each: each[0]):
        incoming.parts[own_iri("article", article.id)] = list(article_quads(article))
        for qid, name in zip(relation.ids, relation.names, strict=True):
            names[qid].add(name or qid)
        for label in MUTUAL_LABELS.get(relation.label, (relation.label,)):
            # The published graph states some relations twice. Each is kept, so counts agree.
            content = digest(article.id, *relation.ids, label)
            node = own_iri("stance", digest(content, seen[content]))
            seen[content] += 1
            incoming.parts[node] = [
                *_stance_quads(node, dataclasses.replace(relation, label=label), article),
                Quad(node, PROV.wasGeneratedBy, origin[0].subject),
            ]
    if repeats := seen.total() - len(seen):
        incoming.warnings.append(f"stances that it states more than once, all kept: {repeats:,}")
    for qid, spellings in names.items():
        actor = _stand_in(qid, spellings, graph)
        incoming.parts[WD[qid]] = [*entity_quads(actor), Quad(WD[qid], RDF.type, DT.Actor)]
    return incoming


def _usable(
    rows: Iterable[Row], incoming: Incoming, today: datetime.date
) -> Iterator[tuple[Relation, Article]]:
    for place, fields in rows:
        try:
            relation = Relation.from_fields(fields)
            try:
                date = _past_date(relation.date, today)
            except InputError as error:
                date = None
                incoming.warnings.append(f"{place}: {error}; the date is dropped")
            if relation.label == NEUTRAL:
                incoming.left_out["neutral relations"] += 1
            elif not all(relation.ids):
                incoming.left_out["relations with an actor that has no QID"] += 1
            else:
                if relation.ids[0] == relation.ids[1]:
                    incoming.warnings.append(f"{place}: both actors are {relation.ids[0]}; kept")
                yield relation, _article(relation, date)
        except InputError as error:
            incoming.warnings.append(f"{place}: {error}; left out")


def _past_date(text: str, today: datetime.date) -> datetime.date | None:
    date = parse_date(text)
    if date and date > today:
        raise InputError(f"{date} is in the future")
    return date


def _article(relation: Relation, date: datetime.date | None) -> Article:
    # An article that we exported without a URL comes back under its own IRI.
    url = None if relation.url.startswith("urn:") else relation.url or None
    cleaned = make_article(title=relation.title, date=date, url=url, lang=relation.lang)
    return cleaned._replace(
        # An id that no build gives, so that no build replaces it.
        id=digest("politiquices", relation.url, cleaned.story, date),
        date=date,
        date_is_capture=cleaned.date_is_capture or cleaned.date != date,
    )


def _stance_quads(node: NamedNode, relation: Relation, article: Article) -> Iterator[Quad]:
    yield from stance_quads(node, _stance(relation, article), article, article.title)
    yield from describe(
        node,
        (POLITIQUICES.type, Literal(relation.label)),
        (POLITIQUICES.ent1_str, Literal(relation.names[0])),
        (POLITIQUICES.ent2_str, Literal(relation.names[1])),
    )


def _stance(relation: Relation, article: Article) -> Stance:
    """Its voice is read from the title, where that holds both names."""
    mentions, end = [], 0
    for qid, name in zip(relation.ids, relation.names, strict=True):
        start = article.title.find(name, end) if name else -1
        end = start + len(name)
        mentions.append(Mention(text=name, field="title", start=start, end=end, id=qid))
    source, target = mentions if relation.label.startswith("ent1") else mentions[::-1]
    polarity = LABELS[relation.label]
    stance = Stance(
        source=source, target=target, polarity=polarity, confidence=relation.score, sentiment=0
    )
    if min(source.start, target.start) < 0 or article.lang not in LANGUAGES:
        return stance
    return voiced(stance, article.title, start=0, lang=article.lang)


def _stand_in(qid: str, spellings: set[str], graph: Store) -> Entity:
    """Enough to show an actor by name until a knowledge base describes it."""
    label, *aliases = sorted(spellings, key=lambda name: (-len(name), name))
    stated = (quad.object for quad in graph.quads_for_pattern(WD[qid], WDT.P31, None))
    classes = sorted(c.value.rpartition("/")[2] for c in stated if is_item(c)) or [HUMAN]
    return Entity(
        id=qid,
        labels={"pt": label},
        aliases={"pt": tuple(aliases)},
        statements=tuple(
            Statement(id=f"{qid}$imported-{each}", property="P31", value=Item(each))
            for each in classes
        ),
    )
