"""Aliases learnt from names that people have linked themselves."""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from detente.linking.aliases import UserAlias
from detente.text import name_key

_LEAST_RUN = 3
_LONGEST_GAP = datetime.timedelta(days=365)


class LabelledName(NamedTuple):
    text: str
    id: str
    date: datetime.date | None


def learn_aliases(names: Iterable[LabelledName]) -> list[UserAlias]:
    """An alias for each stretch of time in which a name was given one QID, again and again.

    An alias outranks all other evidence, so it never reaches past the first or the last label,
    across a label for someone else, or across a year with none.
    """
    dated = defaultdict(set)
    for name in names:
        if name.date:
            dated[name_key(name.text)].add((name.date, name.id, name.text))
    return [alias for _, labels in sorted(dated.items()) for alias in _stretches(sorted(labels))]


def _stretches(labels: list[tuple[datetime.date, str, str]]) -> Iterable[UserAlias]:
    breaks = (
        qid != earlier_qid or date - earlier > _LONGEST_GAP
        for (earlier, earlier_qid, _), (date, qid, _) in itertools.pairwise(labels)
    )
    numbered = zip(itertools.accumulate(breaks, initial=0), labels, strict=True)
    for _, group in itertools.groupby(numbered, key=lambda each: each[0]):
        run = [label for _, label in group]
        (start, qid, text), (end, *_) = run[0], run[-1]
        is_contested = any(start <= date <= end and other != qid for date, other, _ in labels)
        if len({date for date, *_ in run}) >= _LEAST_RUN and not is_contested:
            yield UserAlias(text, qid, start, end)
