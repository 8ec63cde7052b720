"""Whole commands, timed from outside. Run it on a quiet machine.

    python -m benchmarks.speed --data DIR --reference reference_pipeline.py [PART]...

`ratios` sets builds beside the reference pipeline, `archive` builds all the news at once, and
`commands` times everything else on a small and a large input.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import archive, commands, ratios

PARTS = {"ratios": ratios.measure, "archive": archive.measure, "commands": commands.measure}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--reference", type=Path, required=True)
    parser.add_argument("--only", default="", help="part of an input's name, for ratios")
    parser.add_argument("--runs", type=int, default=1, help="runs to take the median of")
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        with TemporaryDirectory() as folder:
            PARTS[part](arguments, Path(folder))


if __name__ == "__main__":
    main()
