import pytest

import detente
from tests.kb.records import write_lines
from tests.republic import RECORDS, write_news


@pytest.fixture(scope="session")
def kb_file(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("kb") / "republic.jsonl", RECORDS)


@pytest.fixture
def build(tmp_path, kb_file):
    def run(news, *, store="store", name="news", kb=kb_file, **choices):
        file = write_news(tmp_path / f"{name}.jsonl", news)
        options = detente.Options(**choices)
        return detente.build(file, kb=kb, store=tmp_path / store, analysis=False, options=options)

    return run


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"
