"""LARN from end to end: one network for each language, and their results side by side."""

from collections.abc import Sequence

import numpy as np

from detente.analysis.larn.examples import make_examples
from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.larn.results import Relation, Relations
from detente.analysis.larn.trends import Weighed, monthly_weights
from detente.analysis.larn.words import context_words, descriptors
from detente.analysis.observations import Observation
from detente.analysis.syntax.languages import by_language, main_languages
from detente.analysis.syntax.parsing import Parsed
from detente.settings import Settings

LEAST_EXAMPLES = 500

_PAPERS = Hyperparameters()


def fit_larn(
    observations: Sequence[Observation],
    parsed: Sequence[Parsed],
    *,
    settings: Settings,
    hyperparameters: Hyperparameters = _PAPERS,
) -> Relations:
    """`parsed` is what `parse` gave for these observations."""
    usable = (each for each in zip(observations, parsed, strict=True) if each[1].predicates)
    groups = by_language(usable, least=LEAST_EXAMPLES, model="Relations", what="a predicate")
    from detente.analysis.larn.training import train

    relations: list[Relation] = []
    weighed: list[Weighed] = []
    context = {}
    for lang, found in groups.items():
        examples = make_examples(found, lang, hyperparameters, settings=settings)
        learnt = train(examples, hyperparameters)
        shares = learnt.weights.mean(axis=0)
        order = np.argsort(-shares, kind="stable")
        weights = np.zeros((len(found), len(groups) * len(order)), dtype=np.float32)
        weights[:, len(relations) : len(relations) + len(order)] = learnt.weights[:, order]
        named = descriptors(learnt.relations, examples.predicates)
        relations += [Relation(lang=lang, words=named[k], share=float(shares[k])) for k in order]
        weighed += zip(examples.observations, weights, strict=True)
        context.update(context_words(examples, weights.argmax(axis=1), learnt.attention))
    languages = main_languages(groups.values())
    return Relations(
        relations=tuple(relations),
        passages={(each.passage, each.pair): weights for each, weights in weighed},
        months=monthly_weights(row for row in weighed if row[0].lang == languages[row[0].pair]),
        context=context,
        languages=languages,
    )
