"""Finding Molweni's reply links. The model learns from dev, so dev is scored in five folds."""

from benchmarks.beliefs.scores import precision_recall_f1
from detente.extraction.beliefs.replies import Evidence, link_replies
from detente.extraction.beliefs.training.corpora import read_molweni
from detente.extraction.beliefs.training.linear import fit_replies

FOLDS = 5


def score(found, chats):
    right = sum(len(ours.items() & chat.links) for ours, chat in zip(found, chats, strict=True))
    return precision_recall_f1(right, sum(map(len, found)), sum(len(c.links) for c in chats))


def previous_message(chat):
    return {reply: reply - 1 for reply in range(1, len(chat.messages))}


def measure(run):
    known = read_molweni(run.data, "dev")
    if run.split == "test":
        folds = [(known, read_molweni(run.data, "test"))]
    else:
        folds = [
            ([chat for i, chat in enumerate(known) if i % FOLDS != fold], known[fold::FOLDS])
            for fold in range(FOLDS)
        ]
    chats = [chat for _, scored in folds for chat in scored]
    yield f"{sum(len(chat.links) for chat in chats):,} links", "precision", "recall", "F1"
    yield "the previous message", *score(list(map(previous_message, chats)), chats)
    for count, added in enumerate(Evidence, 1):
        evidence, found = list(Evidence)[:count], []
        for learnt, scored in folds:
            model = fit_replies(learnt, evidence)
            found += [link_replies(chat.messages, model, evidence) for chat in scored]
        yield f"+ {added}", *score(found, chats)
