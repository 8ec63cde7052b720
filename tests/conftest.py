import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.kb.search_server import search_server
from tests.kb.wikidata_server import wikidata

__all__ = ["search_server", "wikidata"]

# Threads that spin while they wait make training twenty times slower on a busy machine.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The public data sets, which may not be copied into the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs the public data sets in ../shared/data")
    return folder
