"""Fitting the Naive Bayes labeller and the model of replies."""

from collections.abc import Collection, Sequence

from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from detente.extraction.beliefs.replies import Evidence, describe_links
from detente.extraction.beliefs.training.corpora import Chat
from detente.models.linear import Features, LinearModel, hashed


def fit_bayes(rows: Sequence[Features], labels: Sequence[bool]) -> LinearModel:
    """With two classes, Naive Bayes is a linear model of the log odds."""
    fitted = MultinomialNB().fit(hashed(rows), labels)
    (no, yes), (prior_no, prior_yes) = fitted.feature_log_prob_, fitted.class_log_prior_
    was_seen = fitted.feature_count_.any(axis=0)
    return LinearModel.from_fit((yes - no) * was_seen, prior_yes - prior_no)


def fit_replies(
    chats: Sequence[Chat], evidence: Collection[Evidence] = tuple(Evidence)
) -> LinearModel:
    rows, labels = [], []
    for chat in chats:
        for reply, links in enumerate(describe_links(chat.messages, evidence)):
            rows += links
            labels += [(reply, reply - 1 - back) in chat.links for back in range(len(links))]
    fitted = LogisticRegression(C=0.1, solver="liblinear", random_state=0).fit(hashed(rows), labels)
    return LinearModel.from_fit(fitted.coef_[0], fitted.intercept_[0])
