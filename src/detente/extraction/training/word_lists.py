"""Rebuild the bundled lists of ordinary words from news in sentence case.

python -m detente.extraction.training.word_lists DATA_FOLDER
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from detente.news.reading import read_news
from detente.news.rows import Row
from detente.news.words import WORD, WORD_LISTS
from detente.settings import Settings

_SOURCES = {
    "en": ["wikipedia_current_events", "nyt_2017-2018_abstracts", "allsides_articles"],
    "pt": ["pt_acoriano_oriental", "pt_politics_1994-2022"],
}
_LEAST_COUNT = {"en": 3, "pt": 1}
_LEAST_LOWER_SHARE = 0.3
# After a lower-case word, a capital is the word's own: it opens no sentence and no Title Case.
_AFTER_PLAIN_WORD = re.compile(rf"\b[a-zà-ÿ]+ (?=({WORD.pattern}))")
_LONG_PLAIN_WORD = re.compile(r"\b[a-zà-ÿ]{5,}")


def usually_lower_case(texts: Iterable[str], *, least_count: int) -> list[str]:
    counts: Counter[str] = Counter()
    for text in filter(_LONG_PLAIN_WORD.search, texts):
        counts.update(_AFTER_PLAIN_WORD.findall(text))
    return sorted(
        word
        for word, count in counts.items()
        if word.islower()
        and count >= least_count
        and count >= _LEAST_LOWER_SHARE * (count + counts[word.capitalize()])
    )


def write_word_lists(data: Path) -> None:
    for lang, names in _SOURCES.items():
        paths = [data / "news" / f"{name}.jsonl.gz" for name in names]
        rows = read_news(paths, settings=Settings())
        articles = (row.article for row in rows if isinstance(row, Row))
        texts = (text for article in articles for text in (article.title, article.text))
        words = usually_lower_case(texts, least_count=_LEAST_COUNT[lang])
        (WORD_LISTS / f"{lang}.txt").write_text("\n".join(words) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_word_lists(Path(sys.argv[1]))
