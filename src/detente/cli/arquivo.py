"""`detente arquivo`."""

from pathlib import Path
from typing import Annotated

import typer

from detente.cli.options import KbOption, StoreOption, tell
from detente.errors import InputError
from detente.settings import DEFAULT_STORE, Settings


def arquivo(
    out: Annotated[Path, typer.Argument(metavar="OUT.jsonl", help="Where the headlines go.")],
    site: Annotated[list[str], typer.Option(metavar="HOST", help="A news site; repeatable.")],
    since: Annotated[str, typer.Option(metavar="DATE", help="The first year, month or day.")],
    until: Annotated[str, typer.Option(metavar="DATE", help="The last year, month or day.")],
    kb: KbOption = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Search Arquivo.pt for the knowledge base's people. The same command resumes it."""
    from datetime import date

    import httpx

    from detente.kb.base import KnowledgeBase
    from detente.kb.entity import Kind
    from detente.news.arquivo import Arquivo
    from detente.pipeline.knowledge import stored_knowledge
    from detente.queries.options import plain_term

    ends = {"since": since, "until": until}
    first, last = (date.fromisoformat(plain_term(end, day).value) for end, day in ends.items())
    if first > last:
        raise InputError("--since is later than --until; swap them.")
    if out.suffix != ".jsonl":
        raise InputError(f"The headlines are written as JSON Lines; name {out.stem}.jsonl.")
    knowledge = KnowledgeBase.from_files(kb) if kb else stored_knowledge(store)
    if not knowledge:
        raise InputError("There are no names to search for; give --kb, or run `detente kb fetch`.")
    people = (actor for actor in knowledge.actors() if actor.kind is Kind.PERSON)
    names = sorted({person.label("pt") for person in people})
    with httpx.Client(follow_redirects=True) as session:
        archive = Arquivo(session, settings=Settings.from_environment(), progress=tell)
        added = archive.collect(names, list(dict.fromkeys(site)), first, last, out)
    tell(f"Added {added:,} headlines; read them with `detente build {out}`.")
