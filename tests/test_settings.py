import re
from dataclasses import fields
from pathlib import Path

import pytest

from detente.errors import InputError
from detente.settings import Settings

MANUAL = Path(__file__).parents[1] / "docs" / "settings.md"


def test_the_manual_lists_every_setting_with_its_default():
    listed = dict(re.findall(r"^\| `DETENTE_(\w+)` \|(.*?)\|", MANUAL.read_text(), re.MULTILINE))
    assert list(listed) == [setting.name.upper() for setting in fields(Settings)]
    for setting in fields(Settings):
        if setting.type in (int, float):
            assert float(listed[setting.name.upper()].replace(",", "")) == setting.default


def test_a_variable_overrides_the_default(monkeypatch):
    monkeypatch.setenv("DETENTE_QUERY_TIMEOUT", "1.5")
    assert Settings.from_environment().query_timeout == 1.5


@pytest.mark.parametrize("value", ["many", "0", "-1"])
def test_a_limit_must_be_a_positive_number(monkeypatch, value):
    monkeypatch.setenv("DETENTE_MAX_ROW_BYTES", value)
    with pytest.raises(InputError, match="DETENTE_MAX_ROW_BYTES"):
        Settings.from_environment()


def test_secrets_stay_out_of_the_repr():
    assert "hunter2" not in repr(Settings(index_password="hunter2", index_api_key="hunter2"))
