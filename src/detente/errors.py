"""The errors that Detente raises on purpose. Each message is one sentence for the user."""


class DetenteError(Exception):
    """Something that the user can mend; the message says what and how."""


class InputError(DetenteError):
    """A file, option or query is missing or wrong."""


class StoreError(DetenteError):
    """The store is absent, locked, or not one that this version can open."""


class ServiceError(DetenteError):
    """Something outside failed: a model download, Wikidata or a search server."""
