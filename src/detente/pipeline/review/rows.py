"""From one filled row of a review sheet to a correction."""

import datetime
import re
from collections.abc import Sequence

from detente.errors import InputError
from detente.graph.passages import StoredPassage
from detente.kb.base import KnowledgeBase
from detente.linking.aliases import actor_id
from detente.pipeline.review.claims import Claim, Name, parse_verdicts
from detente.records import Correction, Mention

ANSWERS = "verdict", "new_source", "new_target"

Row = dict[str, str]


def judged_claim(row: Row, kb: KnowledgeBase) -> Claim:
    """The InputError for a bad row is a clause that names no row."""
    shown = Claim.from_key(row.get("key", ""))
    written = {"source": shown.source.id, "target": shown.target.id, "polarity": shown.wording}
    for column, value in written.items():
        if row.get(column) and not re.search(rf"\b{value}\b", row[column], re.IGNORECASE):
            raise InputError(f"its {column} was typed over; restore it, and say so by the verdict")
    source, target = (actor_id(qid, kb) if (qid := row.get(new)) else None for new in ANSWERS[1:])
    return shown.judged(parse_verdicts(row.get("verdict", "")), source=source, target=target)


def as_correction(
    claim: Claim, row: Row, passages: Sequence[StoredPassage], time: datetime.datetime
) -> Correction:
    _, article, passage = _passage_of(claim, passages)

    def mention(name: Name) -> Mention:
        text = passage.text[name.start - passage.start : name.end - passage.start]
        if text != text.strip() or not text[:1].isalnum():
            raise InputError("its names are not where they were; write a new sheet")
        return Mention(text=text, field=passage.field, confidence=1, **name._asdict())

    return Correction(
        article=article.id,
        story=None,
        date=article.date,
        lang=article.lang,
        sentence=passage.text,
        start=passage.start,
        source=mention(claim.source),
        target=mention(claim.target),
        polarity=claim.polarity,
        is_mutual=claim.is_mutual,
        topic=_topic(row.get("topic", ""), passage.text) if claim.polarity else None,
        verdict=", ".join(sorted(parse_verdicts(row.get("verdict", "")))) or "other qid",
        author=row["author"],
        time=time,
    )


def _passage_of(claim: Claim, stored: Sequence[StoredPassage]) -> StoredPassage:
    first, last = sorted((claim.source, claim.target))
    for each in stored:
        passage = each.passage
        is_inside = passage.start <= first.start and last.end <= passage.start + len(passage.text)
        if passage.field == claim.field and is_inside:
            return each
    raise InputError("its sentence is not in this store; build its news first")


def _topic(cell: str, sentence: str) -> str | None:
    words = cell.removeprefix("'")
    if found := re.search(re.escape(words), sentence, re.IGNORECASE):
        return found[0] or None
    raise InputError(f"its topic {words!r} is not in its sentence; copy words from there")
