"""Trains every model that `detente beliefs` uses, into one folder."""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from detente.errors import DetenteError
from detente.extraction.beliefs.bayes import describe
from detente.extraction.beliefs.model import linear_path
from detente.extraction.beliefs.training.corpora import read_molweni, read_polnear, read_uds
from detente.extraction.beliefs.training.lessons import (
    parse_articles,
    rated_events,
    reported_events,
)
from detente.extraction.beliefs.training.linear import fit_bayes, fit_replies
from detente.settings import Settings


def train_linear_models(data: Path, out: Path, *, settings: Settings) -> None:
    """Molweni comes with no training split, so replies are learnt from its development split."""
    settings = replace(settings, max_sentence_characters=10_000)
    articles = read_polnear(data, "train")
    sets = {
        "reported": reported_events(articles, parse_articles(articles, settings=settings)),
        "committed": rated_events(read_uds(data, "train"), settings=settings)[0],
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, (occurrences, labels) in sets.items():
        fit_bayes(describe(occurrences), labels).to_disk(linear_path(out, name))
    fit_replies(read_molweni(data, "dev")).to_disk(linear_path(out, "replies"))


def main() -> None:
    from detente.extraction.beliefs.training.tagger import train_tagger

    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    arguments, settings = parser.parse_args(), Settings.from_environment()
    logging.basicConfig(format="%(message)s")
    log = logging.getLogger("detente")
    log.setLevel(logging.INFO)
    try:
        train_linear_models(arguments.data, arguments.out, settings=settings)
        train_tagger(arguments.data, arguments.out, settings=settings, report=log.info)
    except DetenteError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
