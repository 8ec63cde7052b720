"""`detente kb add` and `detente kb fetch`."""

import dataclasses
import itertools
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from detente.cli.options import StoreOption, tell
from detente.errors import InputError
from detente.settings import DEFAULT_STORE, Settings

if TYPE_CHECKING:
    from detente.kb.base import KnowledgeBase
    from detente.kb.selection import Selection

CountryOption = Annotated[
    list[str] | None,
    typer.Option(
        "--country",
        metavar="PT",
        help="A country's politicians, by ISO code, name or QID; repeat it or use commas.",
    ),
]
NationsOption = Annotated[
    bool,
    typer.Option("--nations", help="All countries, their leaders and the main organisations."),
]
IdsOption = Annotated[
    list[str] | None,
    typer.Option("--ids", metavar="Q1,Q2", help="Further entities; repeat it or use commas."),
]


def add(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Wikidata entity JSON, or a dump.")
    ],
    country: CountryOption = None,
    nations: NationsOption = False,
    ids: IdsOption = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Add Wikidata files to the store's knowledge base: whole, or a selection from a dump."""
    from detente.kb.base import KnowledgeBase, no_actors
    from detente.kb.dump import DumpSource
    from detente.kb.reading import read_entities
    from detente.kb.selection import gather
    from detente.pipeline.knowledge import stored_knowledge

    if selection := _selection(country, nations, ids):
        kb = gather(DumpSource(files, progress=tell), selection, progress=tell)
    else:
        kb = KnowledgeBase(itertools.chain.from_iterable(map(read_entities, files)))
    # A correction to what the store knows need not say again what its subject is.
    if not any(kb.actors()) and kb.keys().isdisjoint(stored_knowledge(store) or ()):
        raise no_actors(files)
    _store(kb, store)


def fetch(
    country: CountryOption = None,
    nations: NationsOption = False,
    ids: IdsOption = None,
    contact: Annotated[
        str | None,
        typer.Option(help="Your e-mail or web address, for Wikidata; or set DETENTE_CONTACT."),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Fetch or refresh the store's knowledge base from Wikidata."""
    from detente.kb.wikidata.fetching import fetch_knowledge_base

    selection = _selection(country, nations, ids)
    if not selection:
        raise InputError("Say what to fetch, with --country, --nations or --ids.")
    settings = Settings.from_environment()
    settings = dataclasses.replace(settings, contact=contact or settings.contact)
    _store(fetch_knowledge_base(selection, settings=settings, progress=tell), store)


def _selection(countries: list[str] | None, nations: bool, ids: list[str] | None) -> "Selection":
    from detente.kb.selection import Selection

    listed = (name.strip() for name in ",".join(countries or ()).split(","))
    return Selection(
        countries=list(filter(None, listed)),
        nations=nations,
        ids=" ".join(ids or ()).replace(",", " ").split(),
    )


def _store(kb: "KnowledgeBase", store: Path) -> None:
    from detente.pipeline.knowledge import add_knowledge, current

    add_knowledge(store, kb)
    merged = current(store)  # A correction need not say what kind of thing it corrects.
    kinds = Counter(merged.get(qid, entity).kind.value for qid, entity in kb.items())
    counts = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
    tell(f"Entities added to {store} or updated: {len(kb):,} ({counts}).")
    tell("`detente relink` links the news already stored against them.")
