"""Files of news, as a stream of articles."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from detente.errors import InputError
from detente.files import Files, as_list
from detente.news.cleaning import make_article
from detente.news.columns import own_columns
from detente.news.dates import AmbiguousDateError, DateOrder, order_shown_by
from detente.news.formats.choosing import choose_reader
from detente.news.languages import language_code
from detente.news.rows import BadRow, RawRow, Reading, Row
from detente.news.sources import Source, Sources
from detente.settings import Settings

_ROWS_TO_FIND_AN_ARTICLE = 1_000


class _UnsettledDatesError(InputError):
    """Only the user can say, so even a file in a folder must stop the work."""


def read_news(
    news: Files,
    *,
    lang: str | None = None,
    date_order: DateOrder | None = None,
    columns: Mapping[str, str] | None = None,
    divert: Callable[[Source], bool] = lambda _: False,
    settings: Settings,
) -> Iterator[Row | BadRow]:
    """Every row of the files, in order, duplicates and all languages included.

    `lang` is for rows that state no language, `date_order` for dates such as 01/02/2024, and
    `columns` names the column of a part, such as "title". The call itself checks the start of
    every file that is named, so that a wrong one costs no work. `divert` is first offered each
    file, and takes those that it answers True to.
    """
    if lang and not language_code(lang):
        raise InputError(f"{lang!r} is not a language; give a code such as en or pt.")
    how = Reading(settings.max_row_bytes, settings.max_document_mb, own_columns(columns or {}))
    with ExitStack() as stack:
        sources = Sources(Path(stack.enter_context(TemporaryDirectory())), settings)
        found = [source for given in as_list(news) for source in sources.find(given)]
        files = [_NewsFile(source, how, lang, date_order) for source in found if not divert(source)]
        for file in files:
            if file.source.is_named:
                file.check()
        return _all_rows(files, sources, stack.pop_all())


def _all_rows(
    files: list["_NewsFile"], sources: Sources, scratch: ExitStack
) -> Iterator[Row | BadRow]:
    with scratch:
        for file in files:
            try:
                yield from file.rows()
            except InputError as error:
                if file.source.is_named or isinstance(error, _UnsettledDatesError):
                    raise
                # One odd file must not keep out a folder of thousands.
                yield _bad_file(file.source.name, error)
    yield from (_bad_file(*each) for each in sources.unreadable)
    if passed_over := sources.passed_over:
        others = f", like {len(passed_over) - 1:,} more," if passed_over[1:] else ""
        yield BadRow(0, f"it{others} is passed over for its extension", passed_over[0])


def _bad_file(name: str, error: InputError) -> BadRow:
    return BadRow(0, f"it {str(error).removeprefix(f'{name} ').rstrip('.')}", name)


class _NewsFile:
    def __init__(
        self, source: Source, how: Reading, lang: str | None, order: DateOrder | None
    ) -> None:
        self.source, self._how, self._lang, self._order = source, how, lang, order

    def check(self) -> None:
        """Refuse a file that starts with nothing usable."""
        first = None
        for row in islice(self.rows(), _ROWS_TO_FIND_AN_ARTICLE):
            if isinstance(row, Row):
                return
            first = first or row
        if first is None:
            raise InputError(f"{self.source.name} has no rows of news.")
        where = f"on line {first.line}, " if first.line else ""
        raise InputError(f"{self.source.name} starts with no usable row; {where}{first.reason}.")

    def rows(self) -> Iterator[Row | BadRow]:
        for raw in self._raw_rows():
            row = raw if isinstance(raw, BadRow) else self._clean(raw)
            yield row if isinstance(row, Row) else row._replace(source=self.source.name)

    def _raw_rows(self) -> Iterator[RawRow | BadRow]:
        name, path = self.source.name, self.source.path
        try:
            yield from choose_reader(path, self._how)(path, self._how)
        except InputError as error:  # Its reader knows only the copy on disk.
            raise InputError(str(error).replace(str(path), name, 1)) from error

    def _clean(self, raw: RawRow) -> Row | BadRow:
        line, values = raw
        values.setdefault("title")
        if self._lang and not ("lang" in values and language_code(str(values["lang"]))):
            values["lang"] = self._lang
        try:
            return Row(self.source.origin, line, make_article(**values, date_order=self._order))
        except AmbiguousDateError as doubt:
            self._order = self._find_date_order(line, doubt)
            return self._clean(raw)
        except InputError as error:
            return BadRow(line, str(error))

    def _find_date_order(self, line: int, doubt: AmbiguousDateError) -> DateOrder:
        """The order that all the file's telling dates agree on."""
        orders = {
            order
            for raw in self._raw_rows()
            if isinstance(raw, RawRow) and (order := order_shown_by(str(raw.values.get("date"))))
        }
        if len(orders) != 1:
            raise _UnsettledDatesError(
                f"{self.source.name}, line {line}: {doubt}, and the other dates do not settle it;"
                " give --date-order dmy or --date-order mdy."
            )
        return orders.pop()
