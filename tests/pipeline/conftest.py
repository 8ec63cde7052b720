import pytest

from tests.kb.records import write_lines
from tests.republic import RECORDS


@pytest.fixture(scope="session")
def kb_file(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("kb") / "republic.jsonl", RECORDS)
