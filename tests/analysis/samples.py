"""Observations made to order, for planting structure that a model must find."""

import datetime
import itertools

from detente.analysis.observations import Observation

_serial = itertools.count()


def month(number):
    """The first day of the month that lies `number` months after January 2016."""
    years, months = divmod(number, 12)
    return datetime.date(2016 + years, months + 1, 1)


def observation(source="Q1", target="Q2", sentiment=0.0, *, says="meets", rest="", **fields):
    """The passage "SOURCE says TARGET rest", in January 2016. `fields` override any attribute."""
    start = len(f"{source} {says} ")
    defaults = {
        "passage": f"passage-{next(_serial):07}",
        "text": f"{source} {says} {target} {rest}".strip(),
        "lang": "en",
        "source_span": (0, len(source)),
        "target_span": (start, start + len(target)),
        "date": month(0),
    }
    return Observation(source=source, target=target, sentiment=sentiment, **defaults | fields)
