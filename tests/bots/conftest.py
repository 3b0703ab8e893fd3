import pytest

from orbis_cli.bots import levels


@pytest.fixture(autouse=True)
def no_bots_registered(monkeypatch):
    monkeypatch.setattr(levels, "_registered", {})
