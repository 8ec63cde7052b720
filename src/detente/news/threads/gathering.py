"""Picking threads and their annotations out of the files that a user names."""

from collections.abc import Callable

from detente.errors import InputError
from detente.news.documents import Document
from detente.news.formats.choosing import is_other_markup
from detente.news.sources import Source
from detente.news.threads.ere import RichEre
from detente.news.threads.markup import Markup, read_markup
from detente.news.threads.posts import read_thread
from detente.settings import Settings


class Threads:
    def __init__(
        self, *, lang: str | None = None, settings: Settings, warn: Callable[[str], None]
    ) -> None:
        self._lang, self._settings, self._warn = lang, settings, warn
        self._threads: list[tuple[Document, Markup]] = []
        self._annotations: list[RichEre] = []

    def take(self, source: Source) -> bool:
        """Read the file if it is XML and no feed; the answer is whether it was."""
        if not is_other_markup(source.path):
            return False
        try:
            self._read(read_markup(source, settings=self._settings))
        except InputError as error:
            if source.is_named:
                raise
            self._warn(f"Skipped {error}")  # One odd file must not keep out a whole folder.
        return True

    def documents(self) -> list[tuple[str, Document]]:
        """Each thread once, after the name of its file, with its annotations if it has any."""
        names = {thread.name for thread, _ in self._threads}
        by_name: dict[str, RichEre] = {}
        for ere in self._annotations:
            if ere.document not in names:
                raise InputError(
                    f"{ere.name} annotates {ere.document!r}, which is not among the files; "
                    "give the thread that has that as its <doc id> or its file name."
                )
            if (other := by_name.setdefault(ere.document, ere)).name != ere.name:
                raise InputError(f"{ere.name} and {other.name} annotate one thread; give one.")
        found = {}
        for thread, markup in self._threads:
            own = by_name.get(thread.name)
            found[thread.article.id] = markup.name, own.annotate(thread, markup) if own else thread
        return list(found.values())

    def _read(self, markup: Markup) -> None:
        if markup.root == "deft_ere":
            self._annotations.append(RichEre(markup))
        elif markup.root == "committed_belief_doc":
            raise InputError(f"{markup.name} is BeSt XML, which is output; give the thread itself.")
        else:
            self._threads.append((read_thread(markup, lang=self._lang), markup._replace(events=[])))
