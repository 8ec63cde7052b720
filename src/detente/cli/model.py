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
    Path, typer.Argument(help="JSON Lines or a sheet with title, ent1, ent2 and label.")
]
FileLangOption = Annotated[
    Literal["en", "pt"] | None, typer.Option(help="The file's language; by default, detected.")
]


def train(
    rows: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Adapt the model to these labelled rows; repeatable."),
    ] = None,
    store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Adapt it to this store's corrections.")
    ] = None,
    model: ModelOption = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Instead, train a new one on the sets in DIR/stance."),
    ] = None,
    base: Annotated[
        Literal["minilm", "accurate", "distilbert"], typer.Option(help="The encoder for --data.")
    ] = "minilm",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the adapter goes.")] = Path(
        "detente-adapter"
    ),
) -> None:
    """Fine-tune the stance model. If it is stopped, the same command resumes it."""
    if bool(data) == bool(rows or store) or (data and model):
        raise InputError("Give --rows or --store to adapt a model, or else --data for a new one.")
    if data:
        from detente.extraction.training.recipe import TrainingData
        from detente.pipeline import training

        examples = TrainingData.from_disk(data)
        training.train(examples, out, base=base, settings=Settings.from_environment(), report=tell)
    else:
        _adapt(rows or [], store, model, out)
    tell(f"Wrote the adapter; use it with --model {out}.")


def _adapt(rows: list[Path], store: Path | None, model: str | None, out: Path) -> None:
    from detente.pipeline.adapting import ALIASES_FILE, adapt, keep_learnt_aliases, own_examples
    from detente.pipeline.options import Options

    examples, options = own_examples(rows, store), Options(model=model)
    adapt(examples, out, start=options.adapter(), settings=options.settings, report=tell)
    if count := keep_learnt_aliases(examples, out):
        tell(f"The QIDs gave {count:,} aliases; use them with --aliases {out / ALIASES_FILE}.")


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
    from detente.extraction.training import scoring
    from detente.extraction.training.labelled import read_examples
    from detente.pipeline.evaluation import language_of
    from detente.pipeline.options import Options
    from detente.pipeline.workers.local import cores

    if predictions and predictions.resolve() == file.resolve():
        raise InputError(f"The predictions would overwrite {file}; name another file for them.")
    examples, options = read_examples(file), Options(model=model)
    language = _handled(lang or language_of(examples), file)
    adapter = options.adapter()
    judge = StanceModel(adapter, settings=options.settings, threads=cores())
    judgements = scoring.judge_examples(judge, examples, language)
    if predictions:
        labels = map(scoring.predicted_label, examples, judgements)
        predictions.write_text("".join(json.dumps({"label": label}) + "\n" for label in labels))
    if lost := judgements.count(None):
        tell(f"In {lost:,} rows the two names are not in the title; those are labelled other.")
    figures = scoring.score_stances(examples, judgements)
    if judged := scoring.confidences(examples, judgements, adapter.calibrations[language]):
        figures["calibration error"] = scoring.calibration_error(judged)
    _print(len(examples), figures)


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
