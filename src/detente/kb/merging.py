"""What to make of several records of one entity."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from detente.kb.entity import LABEL_LANGUAGES, Entity
from detente.kb.statements import Statement


def union(versions: Sequence[Entity]) -> Entity:
    """All that any version says, whatever their order. The latest, then the fullest, prevails."""
    if len(versions) == 1:
        return versions[0]
    merged, *others = sorted(versions, key=_authority, reverse=True)
    for other in others:
        if not (_is_whole(merged) and _is_whole(other)):
            merged = _combined(merged, other, _unknown_to(merged, other.statements))
    return replace(merged, former_ids=_former_ids(versions))


def update(known: Entity, newer: Entity) -> Entity:
    """Let each property that `newer` has replace ours. Only a whole revision can remove one."""
    if 0 < newer.revision < known.revision:
        return known
    if _is_whole(newer):
        # It may have been fetched in fewer languages, which says nothing about the others.
        kept = {lang: known.aliases[lang] for lang in known.aliases if lang not in newer.labels}
        return _combined(newer, replace(known, aliases=kept), (), keep_labels=False)
    stated = {statement.property for statement in newer.statements}
    unstated = [statement for statement in known.statements if statement.property not in stated]
    merged = _combined(newer, known, unstated, keep_labels=not newer.statements)
    return replace(merged, revision=known.revision)


def _is_whole(entity: Entity) -> bool:
    """Whether this is all that Wikidata said at some revision, and not an extract."""
    return bool(entity.revision and entity.labels and entity.facts("P31"))


def _authority(entity: Entity) -> tuple[bool, int, int, str]:
    return _is_whole(entity), entity.revision, len(entity.statements), repr(entity)


def _unknown_to(entity: Entity, statements: Iterable[Statement]) -> list[Statement]:
    ids = {statement.id for statement in entity.statements}
    contents = {replace(statement, id="") for statement in entity.statements}
    return [
        statement
        for statement in statements
        if statement.id not in ids and replace(statement, id="") not in contents
    ]


def _former_ids(versions: Iterable[Entity]) -> tuple[str, ...]:
    return tuple(sorted({qid for version in versions for qid in version.former_ids}))


def _combined(
    first: Entity, second: Entity, statements: Iterable[Statement], *, keep_labels: bool = True
) -> Entity:
    """`first` with more statements and `second`'s names, whose labels may stay as aliases."""
    labels = {**second.labels, **first.labels}
    labels = {lang: labels[lang] for lang in LABEL_LANGUAGES if lang in labels}
    aliases = {}
    for lang in LABEL_LANGUAGES:
        names = {*first.aliases.get(lang, ()), *second.aliases.get(lang, ())}
        if keep_labels and lang in second.labels and second.labels[lang] != labels[lang]:
            names.add(second.labels[lang])
        if names:
            aliases[lang] = tuple(sorted(names))
    return replace(
        first,
        labels=labels or first.labels or second.labels,
        aliases=aliases,
        descriptions={**second.descriptions, **first.descriptions},
        statements=tuple(sorted([*first.statements, *statements], key=attrgetter("property"))),
        sitelinks=first.sitelinks or second.sitelinks,
        former_ids=_former_ids([first, second]),
    )
