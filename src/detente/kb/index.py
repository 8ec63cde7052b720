"""Finding the actors that a name may mean, in memory or on a search server."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from detente.kb.base import KnowledgeBase
from detente.settings import Settings


class Alias(NamedTuple):
    entity: str
    name: str


class AliasIndex(Protocol):
    def lookup(self, names: Sequence[str]) -> list[tuple[Alias, ...]]:
        """For each name, every alias that has all of its words, in any order, sorted.

        Words are those of `name_key`, and a name without any finds nothing.
        """


def aliases_of(kb: KnowledgeBase) -> Iterator[Alias]:
    return (Alias(actor.id, name) for actor in kb.actors() for name in actor.names)


def open_index(
    kb: KnowledgeBase, *, address: str | None = None, settings: Settings, store: Path | None = None
) -> AliasIndex:
    """The embedded index, or the one for this knowledge base on the server at `address`.

    Naming the `store` lets the server drop the index of that store's previous knowledge base.
    """
    if address is None:
        from detente.kb.embedded import EmbeddedIndex

        return EmbeddedIndex(aliases_of(kb))

    from detente.kb.elastic.index import ElasticIndex
    from detente.kb.elastic.server import SearchServer

    server = SearchServer(address, settings=settings)
    return ElasticIndex.ensure(server, aliases_of(kb), content=kb.digest, store=store)
