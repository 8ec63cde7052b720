"""The settings of LARN. The defaults are those of the paper's Table A2."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Hyperparameters:
    relations: int = 30
    actor_size: int = 50
    noun_size: int = 330
    final_size: int = 300
    word_dropout: float = 0.5
    negatives: int = 15
    orthogonality: float = 0.1
    learning_rate: float = 1e-3
    batch_size: int = 256
    epochs: int = 15
    least_updates: int = 600
    """Ours. On a corpus a fortieth of the paper's, 15 epochs end before anything is learnt."""
    most_updates: int = 1_000
    """Ours. By then the fit has settled, and further epochs on a large corpus only cost time."""
    tone: float = 1
    """Ours. The weight of a verb's mean sentiment in its vector; the paper has none."""
    drops_common_direction: bool = True
    """Ours. The direction of the predicates' mean is taken out of their vectors."""
    starts_from_clusters: bool = True
    """Ours. Relations start as clusters of the predicates, and not at random."""
    seed: int = 0
