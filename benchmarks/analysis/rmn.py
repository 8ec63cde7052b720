"""The Relationship Modeling Network (Iyyer et al. 2016), as the LARN paper sets it up.

It reconstructs the mean of all of a passage's words, and half of a passage's weights are carried
over from the step before, which here is the pair's last month with any passages.
"""

import itertools
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from detente.analysis.larn.examples import Bags, Indices, numbered, word_bags
from detente.analysis.larn.hyperparameters import Hyperparameters
from detente.analysis.larn.network import loss, sum_bags
from detente.analysis.larn.training import minimise, repeatable
from detente.analysis.larn.trends import Weighed
from detente.analysis.observations import Observation
from detente.news.words import WORD
from detente.settings import Settings

COMMONEST_LEFT_OUT = 500
RAREST_LEFT_OUT = 5_000 / 200_000
CARRIED_OVER = 0.5


class Rmn(nn.Module):
    def __init__(self, observations: Sequence[Observation], bags: Bags, sizes: Hyperparameters):
        """The observations are in order of pair and date."""
        super().__init__()
        self.bags, self.word_dropout = bags, sizes.word_dropout
        self.actor_of = numbered(a for each in observations for a in each.pair).reshape(-1, 2)
        self.step_of = numbered((each.pair, each.month) for each in observations)
        steps = list(dict.fromkeys((each.pair, each.month) for each in observations))
        self.follows = [False] + [a[0] == b[0] for a, b in itertools.pairwise(steps)]
        self.before = torch.full((len(steps), sizes.relations), 1 / sizes.relations)
        width = bags.vectors.shape[1]
        self.actors = nn.Embedding(self.actor_of.max() + 1, sizes.actor_size, sparse=True)
        self.join = nn.Linear(width + sizes.actor_size, sizes.final_size, bias=False)
        self.final = nn.Linear(sizes.final_size, sizes.relations, bias=False)
        self.recur = nn.Linear(sizes.relations, sizes.relations, bias=False)
        self.relations = nn.Parameter(torch.empty(sizes.relations, width))
        for weight in self.parameters():
            nn.init.xavier_uniform_(weight)

    def forward(self, rows: Indices) -> Tensor:
        return self._mix(self._scores(rows, self.word_dropout), self.before[self.step_of[rows]])

    @torch.no_grad()
    def walk(self) -> Tensor:
        """Every passage's weights, found in order of time; it renews what each step carries."""
        everything = np.array_split(np.arange(len(self.step_of)), len(self.step_of) // 4_096 + 1)
        scores = torch.cat([self._scores(rows, 0) for rows in everything])
        weights: list[Tensor] = []
        for step, part in enumerate(scores.split(np.bincount(self.step_of).tolist())):
            if self.follows[step]:
                self.before[step] = weights[-1].mean(dim=0)
            weights.append(self._mix(part, self.before[step]))
        return torch.cat(weights)

    def _scores(self, rows: Indices, dropout: float) -> Tensor:
        counts = torch.from_numpy(self.bags.bounds[rows + 1] - self.bags.bounds[rows])
        words = sum_bags(self.bags, rows, dropout=dropout) / ((1 - dropout) * counts[:, None])
        actors = self.actors(torch.from_numpy(self.actor_of[rows])).sum(dim=1)
        return self.final(self.join(torch.cat([words, actors], dim=1)).relu())

    def _mix(self, scores: Tensor, before: Tensor) -> Tensor:
        own = (scores + self.recur(before)).softmax(dim=1)
        return (1 - CARRIED_OVER) * own + CARRIED_OVER * before


def fit_rmn(
    observations: Sequence[Observation], sizes: Hyperparameters, *, settings: Settings
) -> list[Weighed]:
    """The weights of each dated English observation that has a word left to read."""
    dated = [each for each in observations if each.date and each.lang == "en"]
    dated.sort(key=lambda each: (each.pair, each.date, each.passage))
    texts = [WORD.findall(each.text.lower()) for each in dated]
    ranked = [word for word, _ in Counter(itertools.chain(*texts)).most_common()]
    kept = set(ranked[COMMONEST_LEFT_OUT : round(len(ranked) * (1 - RAREST_LEFT_OUT))])
    texts = [[word for word in text if word in kept] for text in texts]
    bags = word_bags(texts, "en", settings=settings)
    has_words = np.diff(bags.bounds) > 0
    dated = list(itertools.compress(dated, has_words))
    bags = Bags.of(list(itertools.compress(texts, has_words)), bags.words, bags.vectors)

    calls = itertools.count()
    with repeatable(sizes.seed):
        network = Rmn(dated, bags, sizes)

        def batch_loss(rows: Indices) -> Tensor:
            if next(calls) % (len(dated) // sizes.batch_size + 1) == 0:
                network.walk()
            return loss(network(rows), network.relations, sum_bags(bags, rows), sizes)

        minimise(batch_loss, network, len(dated), sizes)
        return list(zip(dated, network.walk().numpy(), strict=True))
