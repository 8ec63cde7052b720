"""The network of the paper's section 3.3, and its objective."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from detente.analysis.larn.examples import Bags, Examples, Indices
from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.syntax.meanings import find_centres


class Larn(nn.Module):
    """The tables for actors, pairs and months are sparse, so a step costs the same for any size."""

    def __init__(self, examples: Examples, sizes: Hyperparameters) -> None:
        super().__init__()
        self.examples, self.word_dropout = examples, sizes.word_dropout
        width = examples.predicates.vectors.shape[1]
        self.actors = nn.Embedding(examples.actors.max() + 1, sizes.actor_size, sparse=True)
        self.queries = nn.Embedding(examples.pairs.max() + 1, sizes.noun_size, sparse=True)
        # These two are the halves of the paper's projection of [noun; one-hot month].
        self.project = nn.Linear(examples.nouns.vectors.shape[1], sizes.noun_size, bias=False)
        self.months = nn.Embedding(examples.months.max() + 1, sizes.noun_size, sparse=True)
        joined = width + sizes.actor_size + sizes.noun_size
        self.join = nn.Linear(joined, sizes.final_size, bias=False)
        self.final = nn.Linear(sizes.final_size, sizes.relations, bias=False)
        self.relations = nn.Parameter(torch.empty(sizes.relations, width))
        for weight in self.parameters():
            nn.init.xavier_uniform_(weight)
        if sizes.starts_from_clusters:
            # From a random start the relations become mere axes, on which every passage has nearly
            # equal weights, and its heaviest says nothing about it.
            verbs = examples.predicates
            counts = np.bincount(verbs.items)
            centres = find_centres(verbs.vectors, counts, sizes.relations, seed=sizes.seed)
            self.relations.data[: len(centres)] = torch.from_numpy(centres)

    def forward(self, rows: Indices) -> tuple[Tensor, Tensor]:
        """Each example's weights over the relations, and the attention on each of its nouns."""
        if self.training:
            predicates = sum_bags(self.examples.predicates, rows, dropout=self.word_dropout)
        else:
            predicates = (1 - self.word_dropout) * sum_bags(self.examples.predicates, rows)
        actors = self.actors(torch.from_numpy(self.examples.actors[rows])).sum(dim=1)
        nouns, attention = self._attend(rows)
        final = self.join(torch.cat([predicates, actors, nouns], dim=1)).relu()
        return self.final(final).softmax(dim=1), attention

    def _attend(self, rows: Indices) -> tuple[Tensor, Tensor]:
        items, owners = map(torch.from_numpy, self.examples.nouns.take(rows))
        distinct, places = torch.unique(items, return_inverse=True)
        words = self.project(torch.from_numpy(self.examples.nouns.vectors)[distinct])
        months = self.months(torch.from_numpy(self.examples.months[rows]))
        queries = self.queries(torch.from_numpy(self.examples.pairs[rows]))
        hidden = (words.index_select(0, places) + months.index_select(0, owners)).tanh()
        scores = (hidden * queries.index_select(0, owners)).sum(dim=1)
        attention = _softmax_by(owners, scores, len(rows))
        return _sum_by(owners, attention[:, None] * hidden, len(rows)), attention


def sum_bags(bags: Bags, rows: Indices, *, dropout: float = 0) -> Tensor:
    """The sum of each bag's vectors, from which each word is dropped with this probability."""
    items, owners = map(torch.from_numpy, bags.take(rows))
    if dropout:
        kept = torch.rand(len(items)) >= dropout
        items, owners = items[kept], owners[kept]
    return _sum_by(owners, torch.from_numpy(bags.vectors)[items], len(rows))


def loss(weights: Tensor, relations: Tensor, labels: Tensor, sizes: Hyperparameters) -> Tensor:
    """The max-margin loss with the orthogonality penalty. The batch supplies its own negatives."""
    count = len(labels)
    cosines = functional.normalize(weights @ relations) @ functional.normalize(labels).T
    others = (
        torch.arange(count)[:, None] + torch.randint(1, count, (count, sizes.negatives))
    ) % count
    margins = (1 - cosines.diagonal()[:, None] + cosines.gather(1, others)).relu()
    overlap = torch.linalg.norm(relations @ relations.T - torch.eye(len(relations)))
    total: Tensor = margins.sum() + sizes.orthogonality * overlap
    return total


def _sum_by(owners: Tensor, values: Tensor, count: int) -> Tensor:
    return values.new_zeros((count, *values.shape[1:])).index_add(0, owners, values)


def _softmax_by(owners: Tensor, scores: Tensor, count: int) -> Tensor:
    tops = scores.new_zeros(count).scatter_reduce(
        0, owners, scores.detach(), "amax", include_self=False
    )
    odds = (scores - tops[owners]).exp()
    return odds / _sum_by(owners, odds, count)[owners]
