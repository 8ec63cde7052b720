"""Parquet, of which only the columns in use are read."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow

from detente.errors import InputError
from detente.news.columns import no_title
from detente.news.rows import BadRow, RawRow, Reading

_ROWS_PER_BATCH = 2_000


def read_parquet(path: Path, how: Reading) -> Iterator[RawRow | BadRow]:
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            names = file.schema_arrow.names
            if not how.has_title(names):
                raise no_title(path)
            batches = file.iter_batches(_ROWS_PER_BATCH, columns=[c for _, c in how.match(names)])
            records = (record for batch in batches for record in batch.to_pylist())
            for number, record in enumerate(records, 1):
                yield how.within_limit(RawRow(number, how.parts_of(record)))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error
