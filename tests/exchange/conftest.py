import pytest

from tests.support.alerts import alert_server


@pytest.fixture
def channel(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with alert_server() as server:
        yield server
