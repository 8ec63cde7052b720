"""Excel workbooks: every sheet that has a title column."""

import io
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from detente.errors import InputError
from detente.news.columns import no_title
from detente.news.files import check_size, whole_bytes
from detente.news.formats.tables import HEADER_SEARCH_LINES
from detente.news.rows import BadRow, RawRow, Reading


def read_workbook(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    from openpyxl import load_workbook

    content = io.BytesIO(whole_bytes(path, megabytes=how.largest_document_mb))
    try:
        unpacked = sum(member.file_size for member in ZipFile(content).infolist())
        check_size(path, unpacked, megabytes=how.largest_document_mb)
        has_news = False
        for sheet in load_workbook(content, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Many programs state them wrongly, which would hide rows.
            for row in _rows(sheet.iter_rows(values_only=True), how):
                has_news = True
                yield row
    except (BadZipFile, KeyError, SyntaxError, OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path} is no readable Excel workbook; if it is a ZIP file, it is damaged "
            "or inside another, so unpack it yourself."
        ) from error
    if not has_news:
        raise no_title(path)


def _rows(cells: Iterator[Sequence[object]], how: Reading) -> Iterator[RawRow | BadRow]:
    from openpyxl.utils.escape import unescape

    start = list(islice(cells, HEADER_SEARCH_LINES))
    names = [tuple(map(str, row)) for row in start]
    header = max(filter(how.has_title, names), key=lambda row: len(how.match(row)), default=None)
    if header is None:
        return
    below = names.index(header) + 1
    for number, row in enumerate(chain(start[below:], cells), below + 1):
        values = how.parts_of(dict(reversed(list(zip(header, row, strict=False)))))
        if values and tuple(map(str, row)) != header:
            texts = {part: unescape(cell) for part, cell in values.items() if isinstance(cell, str)}
            yield how.within_limit(RawRow(number, values | texts))
