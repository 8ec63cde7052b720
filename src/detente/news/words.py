"""The words that news usually writes in lower case, which tell a name and a language."""

import functools
import re
from pathlib import Path

WORD_LISTS = Path(__file__).parent / "ordinary_words"
WORD = re.compile(r"[^\W\d_]+")


@functools.cache
def ordinary_words(lang: str) -> frozenset[str]:
    return frozenset((WORD_LISTS / f"{lang}.txt").read_text(encoding="utf-8").split())
