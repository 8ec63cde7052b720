"""`detente build`, `extract`, `relink` and `demo`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from detente.cli.options import IndexOption, KbOption, LangOption, ModelOption, StoreOption, tell
from detente.settings import DEFAULT_STORE

if TYPE_CHECKING:
    from detente.pipeline.options import Options
    from detente.records import Extraction

NewsArgument = Annotated[
    list[str], typer.Argument(metavar="NEWS...", help="Files, folders, addresses, or - for stdin.")
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(metavar="PART=NAME", help="An unusual column, as in title=Cabeçalho; repeatable."),
]
AliasesOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A CSV that says who your own names and nicknames are."),
]
AnalysisOption = Annotated[bool, typer.Option(help="End by fitting the corpus models.")]
DateOrderOption = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option(help="How to read a date such as 01/02/2024.")
]
LeaveOutOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A CSV of the words and sections that rule news out."),
]
RayOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Ray cluster; auto finds one.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes; by default, one a core as memory allows."),
]


def build(
    news: NewsArgument,
    kb: KbOption = None,
    lang: LangOption = None,
    date_order: DateOrderOption = None,
    column: ColumnOption = None,
    aliases: AliasesOption = None,
    index: IndexOption = None,
    model: ModelOption = None,
    leave_out: LeaveOutOption = None,
    workers: WorkersOption = None,
    ray: RayOption = None,
    analysis: AnalysisOption = True,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Add news to a store, making the store if need be."""
    from detente.pipeline import building

    with watched(
        aliases=aliases, index=index, model=model, leave_out=leave_out, workers=workers, ray=ray
    ) as options:
        building.build(
            news,
            kb=kb or (),
            store=store,
            lang=lang,
            date_order=date_order,
            columns=named_columns(column),
            analysis=analysis,
            options=options,
        )


def relink(
    aliases: AliasesOption = None,
    index: IndexOption = None,
    model: ModelOption = None,
    leave_out: LeaveOutOption = None,
    workers: WorkersOption = None,
    ray: RayOption = None,
    analysis: AnalysisOption = True,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Link all stored news afresh, against the store's present knowledge base."""
    from detente.pipeline import building

    with watched(
        aliases=aliases, index=index, model=model, leave_out=leave_out, workers=workers, ray=ray
    ) as options:
        building.relink(store, analysis=analysis, options=options)


def extract(
    news: NewsArgument,
    kb: KbOption = None,
    lang: LangOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="A line for every article, even with no pair.")
    ] = False,
    date_order: DateOrderOption = None,
    column: ColumnOption = None,
    aliases: AliasesOption = None,
    index: IndexOption = None,
    model: ModelOption = None,
    leave_out: LeaveOutOption = None,
    workers: WorkersOption = None,
    ray: RayOption = None,
) -> None:
    """Print the mentions and stances in news as JSON Lines, with no store."""
    import orjson

    from detente.pipeline import building

    with watched(
        aliases=aliases, index=index, model=model, leave_out=leave_out, workers=workers, ray=ray
    ) as options:
        for found in building.extract(
            news,
            kb=kb or (),
            lang=lang,
            date_order=date_order,
            columns=named_columns(column),
            everything=everything,
            options=options,
        ):
            sys.stdout.buffer.write(orjson.dumps(_as_json(found)) + b"\n")


def demo(
    serve: Annotated[bool, typer.Option(help="Serve the graph once it is built.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Build the bundled sample of news and serve it."""
    from detente.cli.serve import serve as serve_store
    from detente.pipeline.building import build_demo

    with watched() as options:
        build_demo(store, options=options)
    tell(f"The demo's graph is in {store}; `detente query` lists questions to ask it.")
    if serve:
        serve_store(store=store, port=port)


@contextmanager
def watched(**choices: Any) -> Iterator["Options"]:
    """Options whose work shows its progress."""
    from detente.cli.progress import TerminalMonitor
    from detente.pipeline.options import Options

    with TerminalMonitor() as monitor:
        yield Options(**choices, monitor=monitor)


def named_columns(written: list[str] | None) -> dict[str, str]:
    pairs = (each.partition("=") for each in written or ())
    return {part.strip().lower(): name for part, _, name in pairs}


def _as_json(found: "Extraction") -> dict[str, object]:
    article = found.article
    return {
        "title": article.title,
        "url": article.url,
        "date": article.date,
        "date_is_capture": article.date_is_capture,
        "outlet": article.outlet,
        "lang": article.lang,
        "mentions": found.mentions,
        "stances": [
            {
                "source": stance.source.id,
                "target": stance.target.id,
                "polarity": stance.polarity,
                "confidence": stance.confidence,
                "sentiment": stance.sentiment,
                "topic": stance.topic,
                "voice": stance.voice,
                "reporter": stance.reporter,
                "reported_by": stance.reported_by,
                "evidence": passage.text,
            }
            for passage in found.passages
            for stance in passage.stances
        ],
    }
