import pytest

from detente.models.adapter import Adapter
from detente.pipeline.extractor import Extractor, Setup
from detente.settings import Settings
from tests.republic import KB


@pytest.fixture(scope="session")
def extractor():
    return Extractor(
        Setup(kb=KB, adapter=Adapter.from_disk(), settings=Settings.from_environment())
    )
