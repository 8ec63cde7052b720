import pytest

from detente.graph.querying import QueryRunner
from detente.queries.answers import answer
from detente.queries.table import python_value
from detente.settings import Settings
from tests.graph.samples import write_store
from tests.queries.valley import KB, NEWS


@pytest.fixture(scope="package")
def store(tmp_path_factory):
    return write_store(tmp_path_factory.mktemp("valley"), NEWS, kb=KB)


@pytest.fixture(scope="package")
def runner(store):
    with QueryRunner(store, settings=Settings()) as runner:
        yield runner


@pytest.fixture(scope="package")
def rows(runner):
    """Some columns of a named query's answer, with dates as text."""

    def plain(cell):
        value = python_value(cell)
        return value.isoformat() if hasattr(value, "isoformat") else value

    def ask(name, columns, *, on=runner, properties=(), **options):
        table = answer(on, name, options, properties=properties).table
        return [tuple(plain(row[column]) for column in columns.split()) for row in table.rows]

    return ask
