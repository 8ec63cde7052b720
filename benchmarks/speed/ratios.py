"""`build --no-analysis` beside the reference pipeline, which has no corpus models either.

Start-up is left out on both sides: the reference does not time its own, and a 20-row build is
subtracted from ours. The reference reads titles alone, so neither side gets the text.
"""

import json
import subprocess
import sys
from functools import partial

from benchmarks.speed.running import START_UP_ROWS, build_afresh, copy_rows, kb_options, median_of
from detente.models.spacy_pipelines import pipeline_location
from detente.settings import Settings

# Each with its knowledge base, its language and what is counted.
INPUTS = {
    "stance/politiquices_v1.jsonl": ("portugal", "pt", "pairs"),
    "news/reuters_2015-2016.jsonl.gz": ("nations", "en", "titles"),
    "news/pt_acoriano_oriental.jsonl.gz": ("portugal", "pt", "titles"),
}
# The reference takes the same time for each title, so the first ones give its rate.
REFERENCE_TITLES = 20_000


def measure(arguments, folder):
    print("| input | a second | reference | ratio | start-up | memory |")
    for name, choices in INPUTS.items():
        if arguments.only in name:
            compare(arguments.data / name, *choices, arguments, folder)


def compare(source, kb, lang, unit, arguments, folder):
    news, few = folder / "news.jsonl", folder / "few.jsonl"
    titles = copy_rows(source, news, keys=("title", "date", "url"))
    copy_rows(news, few, limit=START_UP_ROWS)
    knowledge = kb_options(arguments.data, kb)
    build = partial(build_afresh, folder / "store", *knowledge, "--lang", lang)
    start_up = median_of(3, partial(build, few)).seconds
    ran = median_of(arguments.runs, partial(build, news))
    spacy = pipeline_location(lang, settings=Settings.from_environment())
    command = [arguments.reference, news, knowledge[1], spacy, "--limit", str(REFERENCE_TITLES)]
    reference = json.loads(subprocess.check_output([sys.executable, *command]))
    count = titles if unit == "titles" else ran.count("Pairs linked")
    ours, theirs = count / (ran.seconds - start_up), reference[unit] / reference["seconds"]
    print(
        f"| {source.name}, {count:,} {unit} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f} "
        f"| {start_up:.1f} s | {ran.gigabytes:.2f} GB |",
        flush=True,
    )
