"""The command line. Commands import what they need only when they run, so that it starts fast."""

import sys

import typer

from detente.cli import (
    analyze,
    arquivo,
    beliefs,
    build,
    dumps,
    facts,
    kb,
    model,
    names,
    query,
    remove,
    review,
    serve,
)
from detente.cli.options import tell
from detente.errors import DetenteError
from detente.processes import take_over_process


def _group(about: str) -> typer.Typer:
    return typer.Typer(
        help=about, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )


app = _group("Turn news into a graph of who supports or opposes whom.")
for command in (
    *(build.demo, build.build, build.extract, build.relink, remove.remove, analyze.analyze),
    *(query.query, serve.serve, dumps.export, dumps.import_, review.review),
    *(beliefs.beliefs, facts.facts, arquivo.arquivo, model.train),
):
    app.command(command.__name__.removesuffix("_"))(command)

_kb = _group("Manage the knowledge base.")
for subcommand in (kb.add, kb.fetch, names.search, names.missing):
    _kb.command()(subcommand)
app.add_typer(_kb, name="kb")

_evaluate = _group("Score Detente on labelled data.")
_evaluate.command()(model.stance)
_evaluate.command()(model.pipeline)
app.add_typer(_evaluate, name="evaluate")


def main() -> None:
    take_over_process()
    try:
        app(prog_name="detente")
    except DetenteError as error:
        tell(str(error))
        sys.exit(1)
    except OSError as error:
        tell(f"{error.filename or 'The system reports'}: {error.strerror or error}.")
        sys.exit(1)
