"""How often each kind of ordinary trap gives exactly the right stances.

    python -m benchmarks.traps --data DIR [--show]

The headlines are invented and model-labelled, and report no real event. No model is trained on
them. Rules were written for the misses in `development.tsv`; `test.tsv` was written without sight
of the rules, and its misses are never listed. An edge is `Q1+Q2` for support or `Q1-Q2` for
opposition, with `?` where it may be left out.
"""

import argparse
import csv
from collections import defaultdict
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import detente
from detente.news.cleaning import make_article
from detente.records import Voice

KNOWLEDGE = {"en": ["nations", "usa"], "pt": ["nations", "portugal"]}
SIGNS = {"support": "+", "opposition": "-"}


def read_cases(name):
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8") as file:
        cases = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [case | {"set": name} for case in cases]


def stored_edges(cases, kb):
    """By article. The cases are the whole corpus, so the linker has little to go on."""
    edges = defaultdict(set)
    with TemporaryDirectory() as folder:
        news = Path(folder, "news.csv")
        pd.DataFrame(cases)[["title", "date", "lang"]].to_csv(news, index=False)
        for found in detente.extract(news, kb=kb):
            for stance in (stance for passage in found.passages for stance in passage.stances):
                edge = f"{stance.source.id}{SIGNS[stance.polarity]}{stance.target.id}"
                if stance.voice is not Voice.HEARSAY:
                    edges[found.article.id].add(edge)
    return edges


def judge(case, edges):
    found = edges[make_article(title=case["title"], date=case["date"], lang=case["lang"]).id]
    allowed = set(case["edges"].replace("?", "").split())
    needed = {edge for edge in case["edges"].split() if not edge.endswith("?")}
    return case | {
        "found": found,
        "right": needed <= found <= allowed,
        "false": found > allowed & found,
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.traps", description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--show", action="store_true", help="list the development cases missed")
    arguments = parser.parse_args()
    judged = []
    for part, (lang, names) in product(("development", "test"), KNOWLEDGE.items()):
        own = [case for case in read_cases(part) if case["lang"] == lang]
        edges = stored_edges(own, [arguments.data / "kb" / f"{name}.jsonl.gz" for name in names])
        judged += [judge(case, edges) for case in own]
    table = pd.DataFrame(judged)
    figures = table.groupby(["set", "kind"], sort=False).agg(
        cases=("right", "size"), right=("right", "sum"), with_a_false_edge=("false", "sum")
    )
    print(figures.sort_index(level=0, sort_remaining=False).to_string())
    if arguments.show:
        for case in table[~table.right & (table.set == "development")].itertuples():
            print(f"{case.kind}: {case.title} | wanted {case.edges} | found {sorted(case.found)}")


if __name__ == "__main__":
    main()
