"""A DuckDB file that is made all at once, and whose failures are told in a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import duckdb
import pyarrow

from detente.errors import StoreError
from detente.files import replacing

IN_MEMORY = Path(":memory:")


class Database:
    def __init__(self, path: Path, schema: str) -> None:
        self._path = path
        try:
            if path != IN_MEMORY and not path.exists():
                with replacing(path) as draft, duckdb.connect(draft) as new:
                    new.execute(f"{schema}; CHECKPOINT")
            self._db = duckdb.connect(path, config={"memory_limit": "300MB"})
        except duckdb.Error as error:
            raise self._explained(error) from error
        self._db.execute(f"SET enable_progress_bar = false; {schema if path == IN_MEMORY else ''}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._db.close()
        if isinstance(error, duckdb.OperationalError | duckdb.FatalException):
            raise self._explained(error) from error

    def _explained(self, error: duckdb.Error) -> StoreError:
        cause = str(error).splitlines()[0]
        if "set lock" in cause:
            return StoreError(f"Cannot open {self._path}: another command is using it.")
        return StoreError(
            f"Cannot use {self._path} ({cause}); if its disk is full, "
            "make room and run the command again."
        )

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]], columns: list[str]) -> None:
        if rows:
            self._append(table, pyarrow.table([*zip(*rows, strict=True)], names=columns))

    def _insert_all(self, table: str, batches: Iterable[pyarrow.Table]) -> None:
        """Each batch goes in while the next is being made."""
        with ThreadPoolExecutor(1) as thread:
            inserted = thread.submit(lambda: None)
            for batch in batches:
                inserted.result()
                inserted = thread.submit(self._append, table, batch)
            inserted.result()

    def _append(self, table: str, batch: pyarrow.Table) -> None:
        self._db.register("batch", batch)
        self._db.execute(f"INSERT INTO {table} BY NAME FROM batch")

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self._db.execute(query, parameters).fetchall()]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.begin()
        try:
            yield
        except BaseException:
            self._db.rollback()
            raise
        self._db.commit()
