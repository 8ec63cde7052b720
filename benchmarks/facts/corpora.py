"""MUC-4 and GIDS as sentences about people, with lists to learn from and lists to find."""

import csv
import gzip
import re
import tarfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from detente.analysis.facts.identity import merge_spellings
from detente.extraction.mentions.sentences import split_sentences
from detente.news.cleaning import make_article
from detente.pipeline.facts.people import Keywords, PeopleFinder
from detente.pipeline.knowledge import starter_knowledge
from detente.pipeline.options import Options
from detente.records import Person, PersonSentence
from detente.text import digest

# Each set was written before any score was seen, as a user who knows the subject would.
KEYWORDS = {
    "killed": "kill murder assassinat slain slay death dead die massacre shot gunned",
    "place_of_birth": "born birth native",
    "place_of_death": "died death dies killed buried passed",
    "degree": "degree bachelor master doctor phd graduated",
    "institution": "graduat attended educated studied alumn degree",
}
FOLDS = 4

_MUC_FILE = re.compile(r".*/(dev-muc3-[\d-]+|tst\d-muc\d)")
_MUC_HEADING = re.compile(r"^((?:DEV|TST\d)-MUC\d-\d+).*$", re.MULTILINE)
_TEST = -1


class Corpus(NamedTuple):
    """Each document is in a fold of the development data, or in the test split."""

    sentences: list[PersonSentence]
    folds: dict[str, int]
    """By the `outlet` of a sentence's article, which holds the document's id."""
    facts: dict[str, list[tuple[str, list[Person]]]]
    """For each relation: a document, and the names of one person of whom it holds there."""

    def splits(self, *, test: bool) -> list[tuple[set[str], set[str]]]:
        """The documents to learn from and those to score: each fold in turn, or the test split."""
        return [
            (
                {document for document, fold in self.folds.items() if fold not in (held, _TEST)},
                {document for document, fold in self.folds.items() if fold == held},
            )
            for held in ([_TEST] if test else range(FOLDS))
        ]


def muc4(data: Path) -> Corpus:
    """People are found and told apart as in any store, with the starter knowledge base."""
    texts = {}
    with tarfile.open(data / "facts" / "muc4_corpus.tar.gz") as archive:
        for member in sorted(filter(_MUC_FILE.fullmatch, archive.getnames())):
            parts = _MUC_HEADING.split(archive.extractfile(member).read().decode("latin-1"))
            texts.update(zip(parts[1::2], parts[2::2], strict=True))
    articles = [
        make_article(title="-", text=_unwrapped(text), lang="en", date=None, outlet=document)
        for document, text in texts.items()
    ]
    finder = PeopleFinder(Options().setup(starter_knowledge()), Keywords())
    development = [document for document in texts if not document.startswith(("TST3", "TST4"))]
    folds = {document: i * FOLDS // len(development) for i, document in enumerate(development)}
    with (data / "facts" / "muc4_victims.tsv").open() as file:
        killed = [
            (row["docid"], [Person(name) for name in row["names"].split(" / ")])
            for row in csv.DictReader(file, delimiter="\t")
            if row["killed"] == "1"
        ]
    sentences = merge_spellings(list(finder.sentences(articles)))
    return Corpus(sentences, dict.fromkeys(texts, _TEST) | folds, {"killed": killed})


def _unwrapped(text: str) -> str:
    return "\n".join(" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))


def gids(data: Path) -> Corpus:
    """A document is all of one person's snippets in one split. The person is given, by an id."""
    sentences, folds, facts = [], {}, defaultdict(list)
    for split in ("dev", "test"):
        with gzip.open(data / "facts" / f"gids_{split}.tsv.gz", "rt") as file:
            for line in file:
                key, _, name, _, relation, snippet = line.rstrip().split("\t")
                person, document = Person(name.replace("_", " "), key), f"{split}{key}"
                folds[document] = _TEST if split == "test" else int(digest(key), 16) % FOLDS
                sentences += _naming(person, snippet, document)
                if relation != "NA":
                    facts[relation.rpartition("/")[2]].append((document, [person]))
    return Corpus(sentences, folds, dict(sorted(facts.items())))


def _naming(person: Person, snippet: str, document: str) -> list[PersonSentence]:
    """The snippet's sentences that name the person, in full or by the surname."""
    text = " ".join(snippet.removesuffix("###END###").replace("_", " ").split())
    names = (" ".join(person.name.split()), person.name.split()[-1])
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    # A name's own full stops must not end a sentence.
    plain = pattern.sub(lambda name: "X" * len(name[0]), text)
    article = make_article(title=snippet, lang="en", date=None, outlet=document)
    found = []
    for start, end in split_sentences(plain):
        if spans := tuple(name.span() for name in pattern.finditer(text[start:end])):
            own = tuple(range(len(spans)))
            found.append(
                PersonSentence(
                    person=person, text=text[start:end], names=spans, own=own, article=article
                )
            )
    return found
