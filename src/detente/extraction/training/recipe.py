"""What the stance model is trained on, and in what order."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch

from detente.extraction.training.fitting import Epoch, fit
from detente.extraction.training.labelled import Example, read_examples, training_pairs
from detente.extraction.training.own_labels import (
    bundled_patterns,
    framed_verbs,
    labelled_news,
    unlabelled_news,
)
from detente.extraction.training.pruning import prune
from detente.extraction.training.teaching import softened, taught
from detente.files import File
from detente.models.adapter import BASES, PRUNING, Adapter, Label
from detente.models.encoding import Context, Encoder
from detente.models.hub import fetch_base_model
from detente.models.network import PairNetwork, finished_network
from detente.models.runtime import PairClassifier
from detente.records import LANGUAGES
from detente.settings import Settings
from detente.text import digest

TEACHER = "accurate"

_REVERSED = Label.ENT2_SUPPORTS_ENT1, Label.ENT2_OPPOSES_ENT1
_REVERSED_WEIGHT = 3
_FRAMES_PER_VERB = 5
_NEWS_HELD_OUT_ONE_IN = 3
# The longest English sentences cost the most and are the least like news summaries.
_LONGEST_SENTENCE = 220


@dataclass(frozen=True, slots=True)
class _Recipe:
    english_epochs: int
    has_mixed_stage: bool
    """An epoch of English, with the reverse classes weighted, and our Portuguese labels."""
    last_epochs: int
    english_replayed: int
    own_replayed: float
    """The share of our own labels in each of the last epochs."""
    is_taught: bool = False
    is_pruned: bool = False


_RECIPES = {
    "minilm": _Recipe(2, True, 2, 900, 0.4, is_taught=True, is_pruned=True),
    "accurate": _Recipe(1, True, 2, 900, 0.3),
    "distilbert": _Recipe(2, False, 3, 150, 1.0),
}


@dataclass(frozen=True, slots=True)
class TrainingData:
    """Labelled examples by language."""

    train: dict[str, list[Example]]
    validation: dict[str, list[Example]]
    news: dict[str, list[Example]]
    """Our own labels, on pairs that real builds put to the model."""
    unlabelled: list[Context]
    teacher: File = TEACHER
    """The adapter that labels those. It must not have seen what its student is scored on."""

    @classmethod
    def from_disk(cls, data: Path) -> Self:
        def read(name: str) -> list[Example]:
            return read_examples(data / "stance" / f"{name}.jsonl")

        news = list(labelled_news(data / "news", "en"))
        held_out = [e for e in news if int(e.row["line"]) % _NEWS_HELD_OUT_ONE_IN == 0]
        return cls(
            train={"pt": read("politiquices_v1"), "en": read("park_train")},
            validation={"pt": read("politiquices_extra"), "en": read("park_valid") + held_out},
            news={
                "en": [example for example in news if example not in held_out],
                "pt": list(labelled_news(data / "news", "pt")),
            },
            unlabelled=list(unlabelled_news(data / "news")),
        )


def fit_adapter(
    data: TrainingData, out: Path, *, base: str, settings: Settings, report: Callable[[str], None]
) -> Adapter:
    """Write weights trained on one of `BASES` to `out`; the adapter is not yet calibrated."""
    adapter = Adapter(out, BASES[base])
    base_folder = fetch_base_model(adapter.base, settings=settings)
    torch.manual_seed(0)
    network, encoder = PairNetwork(base_folder), Encoder(base_folder)
    checkpoints = settings.cache / "checkpoints"
    out.mkdir(parents=True, exist_ok=True)
    # A checkpoint is named for all that led to it, so folds share their English stage.
    lineage = adapter.base
    recipe, teacher = _RECIPES[base], None
    if recipe.is_taught and data.unlabelled:
        report("Labelling news with the teacher")
        teacher = PairClassifier(Adapter.from_disk(data.teacher), settings=settings)
    for name, epochs in _stages(data, recipe, teacher).items():
        report(f"Training on {name}")
        lineage = digest(lineage, epochs)
        fit(network, encoder, epochs, checkpoint=checkpoints / f"{lineage}.pt", report=report)
    network.to_disk(adapter.weights)
    (out / PRUNING).unlink(missing_ok=True)
    return adapter


def is_pruned(base: str) -> bool:
    return _RECIPES[base].is_pruned


def prune_adapter(adapter: Adapter, data: TrainingData, *, settings: Settings) -> None:
    """Fitted on news and patterns in both languages, none of which the adapter is scored on."""
    rng = random.Random(0)
    english = [e for e in data.train["en"] if len(e.text) <= _LONGEST_SENTENCE]
    patterns = [*(p for lang in LANGUAGES for p in bundled_patterns(lang)), *framed_verbs(2, rng)]
    wanted = (
        (data.unlabelled, 1_500),
        ([context for context, _ in training_pairs(english)], 350),
        ([context for context, _ in (*training_pairs(data.news["en"]), *patterns)], 1_000),
    )
    contexts = [each for pool, count in wanted for each in rng.sample(pool, min(count, len(pool)))]
    base_folder = fetch_base_model(adapter.base, settings=settings)
    network = finished_network(base_folder, adapter.folder)
    prune(network, Encoder(base_folder).encode(contexts), adapter.folder / PRUNING)


def _stages(
    data: TrainingData, recipe: _Recipe, teacher: PairClassifier | None
) -> dict[str, list[Epoch]]:
    """The annotated Portuguese comes last, so that its folds can share the earlier stages."""
    rng = random.Random(0)
    english = training_pairs([e for e in data.train["en"] if len(e.text) <= _LONGEST_SENTENCE])
    portuguese: Epoch = training_pairs(data.train["pt"])
    more: Epoch = []
    if teacher:
        portuguese, more = softened(teacher, portuguese), taught(teacher, data.unlabelled)
    patterns = [pair for lang in LANGUAGES for pair in bundled_patterns(lang)]
    news = training_pairs(data.news["en"])

    def own() -> list[tuple[Context, Label]]:
        return [*patterns, *news, *framed_verbs(_FRAMES_PER_VERB, rng)]

    def some(pairs: Epoch, count: float) -> Epoch:
        return rng.sample(pairs, min(round(count), len(pairs)))

    # Two in three English pairs are neutral: each epoch takes half of those.
    neutral = [pair for pair in english if pair[1] is Label.OTHER]
    charged = [pair for pair in english if pair[1] is not Label.OTHER]
    stages: dict[str, list[Epoch]] = {
        "English": [charged + neutral[n % 2 :: 2] + own() for n in range(recipe.english_epochs)]
    }
    if recipe.has_mixed_stage:
        again = [pair for pair in charged if pair[1] in _REVERSED] * (_REVERSED_WEIGHT - 1)
        news += training_pairs(data.news["pt"])
        stages["both languages"] = [charged + again + neutral[1::2] + own()]
        english += again
    stages["Portuguese"] = []
    for number in range(recipe.last_epochs):
        ours = own()
        replayed = (
            *some(ours, recipe.own_replayed * len(ours)),
            *some(english, recipe.english_replayed),
        )
        stages["Portuguese"].append([*portuguese, *replayed, *more[number :: recipe.last_epochs]])
    return stages
