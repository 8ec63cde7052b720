"""`detente train` and `detente evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from detente.cli.options import IndexOption, KbOption, ModelOption, tell
from detente.errors import InputError
from detente.records import LANGUAGES
from detente.settings import Settings

LabelledArgument = Annotated[
    Path, typer.Argument(help="JSON Lines with title, ent1, ent2 and label.")
]
FileLangOption = Annotated[
    Literal["en", "pt"] | None, typer.Option(help="The file's language; by default, detected.")
]


def train(
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder whose stance/ holds the labelled sets.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the adapter goes.")] = Path(
        "detente-adapter"
    ),
    base: Annotated[Literal["minilm", "distilbert"], typer.Option(help="The encoder.")] = "minilm",
) -> None:
    """Fine-tune the stance model. If it is stopped, the same command resumes it."""
    from detente.extraction.training.recipe import TrainingData
    from detente.pipeline import training

    examples = TrainingData.from_disk(data)
    training.train(examples, out, base=base, settings=Settings.from_environment(), report=tell)
    tell(f"Wrote the adapter; use it with --model {out}.")


def stance(
    file: LabelledArgument,
    predictions: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write each row's label here, in order.")
    ] = None,
    lang: FileLangOption = None,
    model: ModelOption = None,
) -> None:
    """Score the stance model on pairs whose names are given."""
    from detente.extraction.stance.model import StanceModel
    from detente.extraction.training.labelled import read_examples
    from detente.extraction.training.scoring import judge_examples, predicted_label, score_stances
    from detente.pipeline.evaluation import language_of
    from detente.pipeline.options import Options
    from detente.pipeline.workers import cores

    if predictions and predictions.resolve() == file.resolve():
        raise InputError(f"The predictions would overwrite {file}; name another file for them.")
    examples, options = read_examples(file), Options(model=model)
    language = _handled(lang or language_of(examples), file)
    judge = StanceModel(options.adapter(), settings=options.settings, threads=cores())
    judgements = judge_examples(judge, examples, language)
    if predictions:
        labels = map(predicted_label, examples, judgements)
        predictions.write_text("".join(json.dumps({"label": label}) + "\n" for label in labels))
    if lost := judgements.count(None):
        tell(f"In {lost:,} rows the two names are not in the title; those are labelled other.")
    _print(len(examples), score_stances(examples, judgements))


def pipeline(
    file: LabelledArgument,
    kb: KbOption = None,
    lang: FileLangOption = None,
    index: IndexOption = None,
    model: ModelOption = None,
) -> None:
    """Score linking and stored stances from raw headlines; rows need ent1_id and ent2_id."""
    from detente.extraction.training.labelled import read_examples
    from detente.pipeline.evaluation import language_of, run_on_headlines, score_pipeline
    from detente.pipeline.options import Options

    examples = read_examples(file)
    language = _handled(lang or language_of(examples), file)
    options = Options(index=index, model=model)
    outcomes = run_on_headlines(examples, kb=kb or (), lang=language, options=options)
    _print(len(examples), score_pipeline(outcomes))


def _handled(lang: str, file: Path) -> str:
    if lang not in LANGUAGES:
        raise InputError(f"{file} seems to be in {lang}; if it is in en or pt, give --lang.")
    return lang


def _print(rows: int, figures: dict[str, float]) -> None:
    typer.echo(f"rows: {rows}")
    for name, value in figures.items():
        typer.echo(f"{name}: {value:.3f}")
