"""Measures `detente beliefs`, and prints a table for each set. Choose on dev; report on test."""

import argparse
from dataclasses import replace
from pathlib import Path

from benchmarks.beliefs import attribution, factuality, parts, replies, sentiment
from detente.settings import Settings

MEASURES = {
    "attribution": attribution.measure,
    "factuality": factuality.measure,
    "replies": replies.measure,
    "parts": parts.measure,
    "sentiment": sentiment.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.beliefs", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--weights", type=Path, metavar="DIR", help="in place of the bundled ones")
    parser.add_argument("--only", action="append", choices=MEASURES, help="may be repeated")
    run = parser.parse_args()
    if not (run.data / "beliefs").is_dir():
        parser.error(f"{run.data} has no folder named beliefs; is it the data folder?")
    # No labelled sentence may be passed over for its length.
    run.settings = replace(Settings.from_environment(), max_sentence_characters=10_000)
    for name in run.only or MEASURES:
        header, *rows = MEASURES[name](run)
        for row in (header, ["---"] * len(header), *rows):
            cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
            print(f"| {' | '.join(cells)} |")
        print(flush=True)


if __name__ == "__main__":
    main()
