"""Names that a sentence holds without making them a party to anything."""

import itertools
import re
from collections.abc import Iterator, Sequence

from detente.extraction.mentions.lexicon import ARTICLES, PLACE_PREPOSITIONS, TITLES
from detente.kb.base import KnowledgeBase
from detente.kb.entity import Kind
from detente.models.encoding import Context
from detente.records import Mention
from detente.text import name_key

_DESCRIBING_WORDS = TITLES | {"s", "of", "state", "new", "top"}
_PLAIN_GAP = re.compile(r"[\w\s'’.-]*")


def pairs_to_score(
    text: str, offset: int, mentions: Sequence[Mention], kb: KnowledgeBase
) -> Iterator[tuple[Mention, Mention]]:
    """Every two different actors, less bodies that only describe a person: "Russia's Putin"."""

    def is_person(mention: Mention) -> bool:
        return mention.id is None or kb[mention.id].kind is Kind.PERSON

    describing = set()
    for left, right in itertools.pairwise(mentions):
        gap = text[left.end - offset : right.start - offset]
        if is_person(right) and not is_person(left) and _describes(gap):
            describing.add(left)
        elif is_person(left) and not is_person(right) and gap.strip() == "(":
            describing.add(right)
    parties = [m for m in mentions if m.id is not None and m not in describing]
    return ((a, b) for a, b in itertools.combinations(parties, 2) if a.id != b.id)


def _describes(gap: str) -> bool:
    is_plain = _PLAIN_GAP.fullmatch(gap) and not gap.startswith((". ", " -"))
    return bool(is_plain) and _DESCRIBING_WORDS.issuperset(name_key(gap).split())


def rules_out_stance(context: Context, lang: str) -> bool:
    """Whether the wording shows that, whatever the model thinks, no stance is asserted."""
    is_question = context.after.rstrip().endswith("?")
    return (
        is_question or _ends_in_place(context.before, lang) or _ends_in_place(context.between, lang)
    )


def _ends_in_place(lead: str, lang: str) -> bool:
    words = [word for word in name_key(lead).split()[-2:] if word not in ARTICLES[lang]]
    return bool(words) and words[-1] in PLACE_PREPOSITIONS[lang]
