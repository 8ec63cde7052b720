"""Coding an event with CAMEO's hand-built verb dictionary, much more simply than PETRARCH does.

A pattern matches if its words stand in order around the verb. The marks for actors are ignored.
"""

import re
from collections import defaultdict
from pathlib import Path

_CODE = re.compile(r"\[[^\d\]]*(\d\d)")
_PIECE = re.compile(r"\*|&?[A-Z][A-Z0-9-]*")
_VERB_MARK = "*"


class Cameo:
    def __init__(self, path: Path) -> None:
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        self._verbs: dict[str, tuple[str | None, list[tuple[list[str], str]]]] = {}
        synonyms, default, patterns = None, None, []
        for raw in path.read_text(encoding="latin-1").splitlines():
            line = raw.partition("#")[0].strip()
            code = found[1] if (found := _CODE.search(line)) else None
            pieces = _PIECE.findall(line.partition("[")[0].partition("{")[0])
            if line.startswith("---"):
                synonyms, default, patterns = None, code, []
            elif line.startswith("&"):
                synonyms = self._synonyms[pieces[0]]
            elif line.startswith("-"):
                if code and _VERB_MARK in pieces:
                    patterns.append((pieces, code))
            elif pieces and synonyms is not None:
                synonyms.append(" ".join(pieces))
            elif pieces:
                self._verbs.setdefault(" ".join(pieces).lower(), (code or default, patterns))

    def code(self, sentence: str, verb: str, path: str) -> str | None:
        """The root code of the longest pattern that matches, or else the verb's own."""
        phrasal = " ".join(path.split()[:2])
        own, patterns = self._verbs.get(phrasal) or self._verbs.get(verb) or (None, [])
        for pieces, code in sorted(patterns, key=lambda pattern: -len(pattern[0])):
            if len(pieces) > 1 and re.search(self._expression(pieces, verb), sentence.upper()):
                return code
        return own

    def _expression(self, pieces: list[str], verb: str) -> str:
        # Many of the dictionary's words are stems, and so is a verb without its last letter.
        stem = verb.upper().rstrip("EY")
        choices = ([stem] if p == _VERB_MARK else self._synonyms.get(p, [p]) for p in pieces)
        return ".*".join(rf"\b(?:{'|'.join(map(re.escape, words))})" for words in choices)
