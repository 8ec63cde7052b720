"""From observations to what LARN and the event model read, with one parse for each passage."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from detente.analysis.observations import Observation, TooLittleDataError
from detente.analysis.syntax.parser import ParseCache, Parser
from detente.analysis.syntax.paths import VerbPath, find_path
from detente.analysis.syntax.predicates import as_noun, find_predicates
from detente.analysis.syntax.tree import Word
from detente.analysis.syntax.wording import Span, Wording, reword, with_plain_verb
from detente.records import LANGUAGES
from detente.settings import Settings

LEAST_PASSAGES = 1_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Parsed:
    """What one observation's passage says."""

    predicates: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    """Other actors' names are among them, but not the pair's."""
    path: VerbPath | None = None
    is_reversed: bool = False
    """The path runs from the observation's target to its source."""


def parse(
    observations: Sequence[Observation],
    *,
    settings: Settings,
    cache: Path | None = None,
    least_passages: int = LEAST_PASSAGES,
) -> list[Parsed]:
    """A result for each observation, which is empty if its language has too few passages.

    `cache` is a file that keeps the parses of these passages, and no others, for the next call.
    """
    passages: dict[str, dict[str, list[Observation]]] = {lang: {} for lang in LANGUAGES}
    for each in observations:
        passages[each.lang].setdefault(each.passage, []).append(each)
    if (most := max(map(len, passages.values()))) < least_passages:
        if cache:
            cache.unlink(missing_ok=True)
        raise TooLittleDataError(
            f"Relations and event classes need {least_passages:,} passages in one language, "
            f"and there are {most:,}."
        )
    parses = ParseCache(cache)
    found: dict[Observation, Parsed] = {}
    for lang, groups in passages.items():
        if len(groups) >= least_passages:
            with closing(Parser(lang, parses, settings=settings)) as parser:
                found.update(_parse_language(list(groups.values()), lang, parser))
    parses.save()
    nothing = Parsed()
    return [found.get(each, nothing) for each in observations]


def read_wordings(wordings: Sequence[Wording], parser: Parser) -> list[Wording]:
    """Have each parsed, and once more in plainer words if the parser missed its verb."""
    parser.read(wording.text for wording in wordings)
    wordings = [with_plain_verb(each, parser.tree(each.text)) or each for each in wordings]
    parser.read(wording.text for wording in wordings)
    return wordings


def _parse_language(
    passages: Sequence[Sequence[Observation]], lang: str, parser: Parser
) -> Iterator[tuple[Observation, Parsed]]:
    spans = [_name_spans(group) for group in passages]
    wordings = [reword(group[0].text, at, lang) for group, at in zip(passages, spans, strict=True)]
    for group, at, wording in zip(passages, spans, read_wordings(wordings, parser), strict=True):
        tree = parser.tree(wording.text)
        names = dict(zip(at, wording.find_names(tree), strict=True))
        predicates = tuple(find_predicates(tree, lang))
        nouns = [noun for word in tree if word not in names.values() and (noun := as_noun(word))]
        for each in group:
            pair = (each.source_span, each.target_span)
            others = [each.text[slice(*span)] for span in at if span not in pair]
            forward, backward = _paths(names.get(pair[0]), names.get(pair[1]), lang)
            yield (
                each,
                Parsed(
                    predicates=predicates,
                    nouns=(*nouns, *others),
                    path=forward or backward,
                    is_reversed=bool(backward and not forward),
                ),
            )


def _name_spans(group: Iterable[Observation]) -> list[Span]:
    """Every actor's span, in order, less any that overlaps the one before."""
    spans: list[Span] = []
    for span in sorted({span for each in group for span in (each.source_span, each.target_span)}):
        if not spans or span[0] >= spans[-1][1]:
            spans.append(span)
    return spans


def _paths(
    first: Word | None, second: Word | None, lang: str
) -> tuple[VerbPath | None, VerbPath | None]:
    if not first or not second:
        return None, None
    return find_path(first, second, lang), find_path(second, first, lang)
