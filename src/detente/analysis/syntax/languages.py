"""How the models of language divide a corpus, since they cannot compare words across languages."""

from collections import Counter
from collections.abc import Iterable

from detente.analysis.observations import Dyad, Observation, TooLittleDataError
from detente.analysis.syntax.parsing import Parsed
from detente.records import LANGUAGES

Found = list[tuple[Observation, Parsed]]


def by_language(
    found: Iterable[tuple[Observation, Parsed]], *, least: int, model: str, what: str
) -> dict[str, Found]:
    """The languages that have enough, each in an order that owes nothing to the input's."""
    ordered = sorted(found, key=lambda each: (each[0].passage, each[0].pair))
    groups = {lang: [each for each in ordered if each[0].lang == lang] for lang in LANGUAGES}
    if (most := max(map(len, groups.values()))) < least:
        raise TooLittleDataError(
            f"{model} need {least:,} passages in one language with {what}, and there are {most:,}."
        )
    return {lang: group for lang, group in groups.items() if len(group) >= least}


def main_languages(groups: Iterable[Found]) -> dict[Dyad, str]:
    """For each pair, the language of most of its passages.

    A trend follows that one alone, or a shift between languages would pass for a change of heart.
    """
    counts = Counter((each.pair, each.lang) for group in groups for each, _ in group)
    return dict(sorted(counts, key=counts.__getitem__))
