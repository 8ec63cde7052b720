"""How fast news is read, and how often a headline's language is detected rightly."""

import argparse
import time
from itertools import islice
from pathlib import Path

from detente.news.languages import detect_language
from detente.news.reading import read_news
from detente.news.rows import Row
from detente.settings import Settings

FILES = ("reuters_2015-2016", "allsides_articles", "pt_politics_1994-2022", "pt_acoriano_oriental")
DETECTED_ROWS = 2_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=200_000, help="at most, from each file")
    options = parser.parse_args()

    print(f"{'file':24}{'rows':>9}{'bad':>6}{'rows/s':>9}{'language from title':>21}")
    for name in FILES:
        paths = [options.data / "news" / f"{name}.jsonl.gz"]
        rows = islice(read_news(paths, settings=Settings()), options.rows)
        started = time.process_time()
        good = [isinstance(row, Row) for row in rows]
        speed = len(good) / (time.process_time() - started)
        sample = islice(read_news(paths, settings=Settings()), DETECTED_ROWS)
        articles = [row.article for row in sample if isinstance(row, Row)]
        right = sum(detect_language(each.title) == each.lang for each in articles) / len(articles)
        print(f"{name:24}{len(good):9,}{good.count(False):6}{speed:9,.0f}{right:21.1%}")


if __name__ == "__main__":
    main()
