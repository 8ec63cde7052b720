"""What a user gives `beliefs`: the choices, and files of news and threads."""

from collections import Counter
from collections.abc import Mapping
from typing import TypedDict

from detente.errors import InputError
from detente.files import File, Files
from detente.news.dates import DateOrder
from detente.news.documents import Document
from detente.news.reading import read_news
from detente.news.rows import Row
from detente.news.sources import origin_of
from detente.news.threads.gathering import Threads
from detente.pipeline.options import Options
from detente.private_states import Method
from detente.records import LANGUAGES

# The ledger keeps a row in no known language, so it can be removed, but never builds from it.
_NOT_NEWS = "und"


class Choices(TypedDict, total=False):
    """`kb`, `lang`, `date_order`, `columns` and `options` are as for `build`."""

    method: Method
    weights: File | None
    """A folder that training wrote, in place of the bundled models."""
    kb: Files
    lang: str | None
    date_order: DateOrder | None
    columns: Mapping[str, str] | None
    options: Options


def read_inputs(
    files: Files, choices: Choices, options: Options
) -> tuple[list[Row], list[Document]]:
    """A row for the ledger from each article and thread, and then the threads themselves."""
    lang, warn, rows = choices.get("lang"), options.monitor.warn, []
    gathered = Threads(lang=lang, settings=options.settings, warn=warn)
    for row in read_news(
        files,
        lang=lang,
        date_order=choices.get("date_order"),
        columns=choices.get("columns"),
        divert=gathered.take,
        settings=options.settings,
    ):
        if isinstance(row, Row):
            rows.append(row)
        else:
            warn(str(row))
    langs, threads = Counter(row.article.lang for row in rows), []
    for name, thread in gathered.documents():
        langs[thread.article.lang] += 1
        if thread.article.lang in LANGUAGES:
            threads.append(thread)
            stand_in = thread.article._replace(title=thread.title, text="", lang=_NOT_NEWS)
            rows.append(Row(origin_of(name), 0, stand_in))
    if langs.keys().isdisjoint(LANGUAGES):
        raise InputError(
            "The files hold nothing in English or Portuguese; if they do, give --lang."
        )
    for other in sorted(langs.keys() - LANGUAGES):
        warn(f"Skipped documents in another language ({other}): {langs[other]:,}")
    return rows, threads
