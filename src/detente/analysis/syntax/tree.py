"""A dependency parse, light enough to send between processes and to keep on disk."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass"})
CLAUSES_OF_A_NOUN = frozenset({"acl", "relcl", "acl:relcl"})
_NEGATIONS = frozenset({"not", "n't", "n’t", "never", "não", "nunca", "nem", "jamais"})

Row = tuple[int, str, str, str, str, int]
"""A token's offset, text, lemma, part of speech, relation to its head and head's index."""


@dataclass(slots=True, eq=False)
class Word:
    """The relations are ClearNLP's in English and Universal Dependencies' in Portuguese."""

    start: int
    text: str
    lemma: str
    pos: str
    dep: str
    head: "Word | None" = None
    children: list["Word"] = field(default_factory=list)

    def dependents(self, deps: Collection[str]) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    @property
    def is_negated(self) -> bool:
        return any(child.text.lower() in _NEGATIONS for child in self.children)

    def subjects(self, *, shared_by: Collection[str]) -> list["Word"]:
        """Its own or, failing that, those of a head to which one of `shared_by` ties it."""
        own = self.dependents(SUBJECTS)
        if self.head and self.dep in CLAUSES_OF_A_NOUN:
            return [word for word in own if word.pos != "PRON"] or [self.head]
        if self.head and self.dep in shared_by and not own:
            return self.head.subjects(shared_by=shared_by)
        return own


def build_tree(rows: Iterable[Row]) -> list[Word]:
    rows = list(rows)
    words = [Word(*row[:5]) for row in rows]
    for word, row in zip(words, rows, strict=True):
        if (head := words[row[5]]) is not word:
            word.head = head
            head.children.append(word)
    return words
