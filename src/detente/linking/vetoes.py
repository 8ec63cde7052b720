"""Words around a name that rule out the actor whom its spelling suggests."""

import re
from collections.abc import Set

from detente.kb.base import KnowledgeBase
from detente.linking.candidates import GivenNames
from detente.records import Article, Mention

_LONGEST_LEAD = 24
_WOMAN = re.compile(r"\b(?:Mrs|Ms|Sra|[Ff]irst [Ll]ady)\.? $")
_MAN = re.compile(r"\b(?:Mr|Sr)\.? $")
_PART_OF_A_NAME = re.compile(r"\b(?:Islamic State (?:of|in)|Estado Isl[aâ]mico (?:do|no)) $")
_UNITED_STATES, _GEORGIA = "Q30", "Q230"


def is_vetoed(
    mention: Mention,
    qid: str,
    article: Article,
    *,
    bodies: Set[str],
    kb: KnowledgeBase,
    given: GivenNames,
) -> bool:
    """`bodies` are the countries and organisations that the article names."""
    lead = getattr(article, mention.field)[max(0, mention.start - _LONGEST_LEAD) : mention.start]
    if qid == _GEORGIA and mention.text.lower() in ("georgia", "geórgia"):
        # News means the American state far more often, unless it speaks of the world too.
        return bodies <= {_UNITED_STATES, _GEORGIA}
    if _WOMAN.search(lead):
        return given.suggest_man(kb[qid])
    return bool(
        _PART_OF_A_NAME.search(lead) or (_MAN.search(lead) and given.suggest_woman(kb[qid]))
    )
