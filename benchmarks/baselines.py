"""Batista's (2023) two baselines for the stance type, on the folds of `benchmarks.accuracy`.

    python -m benchmarks.baselines --data DIR

The BiLSTM reads spaCy's Portuguese vectors, where the paper's read 50-dimensional FastText.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import classification_report
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from torch import nn

from benchmarks.accuracy import folds
from detente.extraction.training.recipe import TrainingData
from detente.extraction.training.scoring import TYPES
from detente.models.encoding import Context
from detente.models.spacy_pipelines import load_pipeline
from detente.settings import Settings

# The paper's pattern: in "A says that B …", the stance is in what follows.
REPORTS = re.compile(
    r" (?:(?:diz|responde|sugere) a|(?:diz|afirma|espera|defende|considera|sugere) que"
    r"|questiona se|considera|manda) "
)
HIDDEN, EPOCHS, BATCH = 128, 5, 8


def context_of(example):
    spans = example.spans
    return Context.around(example.text, *spans) if spans else Context(example.text, "", "")


def svm(contexts, labels, kept, held_out):
    texts = np.array([c.after if REPORTS.fullmatch(c.between) else " ".join(c) for c in contexts])
    model = make_pipeline(TfidfVectorizer(), LinearSVC(class_weight="balanced", random_state=0))
    return model.fit(texts[kept], labels[kept]).predict(texts[held_out])


def bilstm(contexts, labels, kept, held_out):
    nlp = load_pipeline("pt", settings=Settings.from_environment())
    docs = (nlp.make_doc("Pedro".join(context).lower()) for context in contexts)
    words = [nn.functional.normalize(torch.tensor(np.array([t.vector for t in d]))) for d in docs]
    names, targets = np.unique(labels, return_inverse=True)
    torch.manual_seed(0)
    reader = nn.LSTM(words[0].shape[1], HIDDEN, bidirectional=True)
    head = nn.Linear(2 * HIDDEN, len(names))

    def logits(rows):
        packed = nn.utils.rnn.pack_sequence([words[row] for row in rows], enforce_sorted=False)
        return head(torch.cat(tuple(reader(packed)[1][0]), dim=1))

    optimizer = torch.optim.Adam([*reader.parameters(), *head.parameters()])
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for rows in np.array_split(random.permutation(kept), len(kept) // BATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(logits(rows), torch.tensor(targets[rows])).backward()
            optimizer.step()
    return names[logits(held_out).argmax(dim=1).numpy()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    data = TrainingData.from_disk(parser.parse_args().data)
    contexts = list(map(context_of, data.train["pt"]))
    labels = np.array([TYPES[example.label] for example in data.train["pt"]])
    for model in (svm, bilstm):
        found = np.empty_like(labels)
        for held_out, _ in folds(data):
            kept = np.setdiff1d(np.arange(len(labels)), held_out)
            found[held_out] = model(contexts, labels, kept, held_out)
        print(model.__name__, classification_report(labels, found, digits=3), sep="\n")


if __name__ == "__main__":
    main()
