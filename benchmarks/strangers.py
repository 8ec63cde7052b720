"""How often a name is linked wrongly when a fifth of the labelled people are not in the KB.

    python -m benchmarks.strangers --data DIR

Their names should then stay unlinked. Each fifth is taken out in turn.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from xopen import xopen

from detente.extraction.training.labelled import read_examples
from detente.pipeline.evaluation import link_verdicts, run_on_headlines
from detente.pipeline.options import Options

FIFTHS = 5


def verdicts_without(absent, headlines, entities):
    with TemporaryDirectory() as folder:
        kb = Path(folder, "kb.jsonl")
        kb.write_text("".join(line for qid, line in entities if qid not in absent), "utf-8")
        outcomes = run_on_headlines(headlines, kb=kb, lang="pt", options=Options())
    return Counter(verdict for outcome in outcomes for verdict in link_verdicts(outcome))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    headlines = read_examples(data / "stance" / "politiquices_v1.jsonl")
    with xopen(data / "kb" / "portugal.jsonl.gz", encoding="utf-8") as file:
        entities = [(json.loads(line)["id"], line) for line in file]
    people = sorted({each.qid(role) for each in headlines for role in ("ent1", "ent2")} - {None})
    random.Random(0).shuffle(people)
    for fifth in range(FIFTHS):
        verdicts = verdicts_without(set(people[fifth::FIFTHS]), headlines, entities)
        shares = ", ".join(f"{name} {n / verdicts.total():.1%}" for name, n in verdicts.items())
        print(f"fifth {fifth + 1}: {shares}", flush=True)


if __name__ == "__main__":
    main()
