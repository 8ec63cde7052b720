"""Measures the corpus models on the English news, and prints a row for each of their goals."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.analysis import agreement, change_rate, cost, event_purity, held_out, key_months
from benchmarks.analysis.english import English

MEASURES = {
    "change-rate": lambda news: change_rate.measure(news.observations, news.parsed, news.data),
    "key-months": lambda news: key_months.measure(news.observations, news.relations, news.data),
    "un-voting": lambda news: agreement.un_voting(
        news.observations, news.positions, news.kb, news.data
    ),
    "held-out": lambda news: held_out.measure(news.observations),
    "us-china": lambda news: agreement.us_china(news.observations, news.positions, news.data),
    "event-purity": lambda news: event_purity.measure(news.observations, news.parsed, news.data),
    "cost": lambda news: cost.measure(news.store),
    "growth": lambda news: cost.measure_growth(news.store),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.analysis", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--store",
        type=Path,
        metavar="DIR",
        help="the English store, which is built there if it is absent, and keeps the parses",
    )
    parser.add_argument("--only", action="append", choices=MEASURES, help="may be repeated")
    arguments = parser.parse_args()
    if not (arguments.data / "nations").is_dir():
        parser.error(f"{arguments.data} has no folder named nations; is it the data folder?")
    with tempfile.TemporaryDirectory() as scratch:
        news = English(arguments.data, arguments.store or Path(scratch, "store"))
        print("| what | figure | for comparison |\n|---|---|---|", flush=True)
        for name in arguments.only or MEASURES:
            for row in MEASURES[name](news):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
