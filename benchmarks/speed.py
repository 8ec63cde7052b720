"""Whole `detente build` commands against the reference pipeline, on a quiet machine.

    python -m benchmarks.speed --data DIR --reference reference_pipeline.py

Start-up is left out on both sides: the reference does not time its own, and a 20-row build is
subtracted from ours. The reference has no corpus models, so the timed builds fit none.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from xopen import xopen

from detente.models.spacy_pipelines import pipeline_location
from detente.settings import Settings

# Each with its knowledge base and language.
INPUTS = {
    "stance/politiquices_v1.jsonl": ("portugal", "pt"),
    "news/reuters_2015-2016.jsonl.gz": ("nations", "en"),
}
START_UP_ROWS = 20
# The reference takes the same time for each title, so the first ones give its rate.
REFERENCE_TITLES = 20_000


def write_titles(source, target, limit=None):
    """The reference reads titles alone, so neither side gets the text."""
    with xopen(source) as lines:
        rows = [json.loads(line) for line in lines][:limit]
    kept = ({key: row.get(key) for key in ("title", "date", "url")} for row in rows)
    target.write_text("".join(f"{json.dumps(row)}\n" for row in kept))
    return len(rows)


def memory_of(process):
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total


def build(news, kb, lang):
    """Seconds, the peak of all processes' memory, and the pairs linked."""
    with tempfile.TemporaryDirectory() as store, tempfile.TemporaryFile("w+") as log:
        command = ["build", news, "--kb", kb, "--lang", lang, "--store", store, "--no-analysis"]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, "-m", "detente", *command], stderr=log)
        while process.poll() is None:
            peak = max(peak, memory_of(process))
            time.sleep(0.05)
        seconds = time.perf_counter() - start
        log.seek(0)
        said = log.read()
    if process.returncode:
        sys.exit(said)
    return seconds, peak, int(said.split("Pairs linked: ")[1].split()[0].replace(",", ""))


def compare(source, kb, lang, arguments):
    with tempfile.TemporaryDirectory() as folder:
        news, few = Path(folder, "news.jsonl"), Path(folder, "few.jsonl")
        titles = write_titles(source, news)
        write_titles(source, few, START_UP_ROWS)
        build(few, kb, lang)  # Downloads and compiles.
        start_up = statistics.median(build(few, kb, lang)[0] for _ in range(3))
        runs = sorted(build(news, kb, lang) for _ in range(arguments.runs))
        seconds, peak, pairs = runs[len(runs) // 2]
        spacy = pipeline_location(lang, settings=Settings.from_environment())
        command = [arguments.reference, news, kb, spacy, "--limit", str(REFERENCE_TITLES)]
        reference = json.loads(subprocess.check_output([sys.executable, *command]))
    print(
        f"{source.name}: {seconds:.1f} s, of which start-up {start_up:.1f} s; {peak / 1e9:.2f} GB"
    )
    for unit, count in (("titles", titles), ("pairs", pairs)):
        ours, theirs = count / (seconds - start_up), reference[unit] / reference["seconds"]
        print(f"  {unit} a second: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--reference", type=Path, required=True)
    parser.add_argument("--only", default="", help="part of an input's name")
    parser.add_argument("--runs", type=int, default=1, help="builds to take the median of")
    arguments = parser.parse_args()
    for name, (kb, lang) in INPUTS.items():
        if arguments.only in name:
            compare(
                arguments.data / name, arguments.data / "kb" / f"{kb}.jsonl.gz", lang, arguments
            )


if __name__ == "__main__":
    main()
