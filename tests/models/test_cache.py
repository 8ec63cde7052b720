import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from detente.errors import InputError
from detente.models.cache import cached_folder
from detente.models.hub import fetch_base_model
from detente.models.spacy_pipelines import load_pipeline
from detente.settings import Settings

KILLED_HALF_WAY = """
import os, pathlib, signal, sys
from detente.models.cache import cached_folder

def fill(folder):
    (folder / "half").touch()
    os.kill(os.getpid(), signal.SIGKILL)

cached_folder(pathlib.Path(sys.argv[1]), fill)
"""


def test_a_killed_maker_leaves_nothing_that_passes_for_finished(tmp_path):
    folder = tmp_path / "model"
    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, folder], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert not folder.exists()
    cached_folder(folder, lambda draft: (draft / "whole").touch())
    assert [file.name for file in folder.iterdir()] == ["whole"]


def test_makers_that_start_together_fill_it_once(tmp_path):
    fills = []

    def fill(draft):
        fills.append(draft)
        time.sleep(0.2)
        (draft / "whole").touch()

    def use(_):
        return (cached_folder(tmp_path / "model", fill) / "whole").exists()

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(use, range(3)))
    assert len(fills) == 1


def test_a_cache_that_cannot_be_written_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="DETENTE_CACHE"):
        cached_folder(tmp_path / "file" / "model", print)


def test_a_wrong_folder_for_a_model_names_the_setting(tmp_path):
    with pytest.raises(InputError, match="DETENTE_BASE_MODEL"):
        fetch_base_model("any", settings=Settings(base_model=str(tmp_path)))
    with pytest.raises(InputError, match="DETENTE_SPACY_PT"):
        load_pipeline("pt", settings=Settings(spacy_pt=str(tmp_path / "none")))
