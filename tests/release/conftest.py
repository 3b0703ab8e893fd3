import pytest

from tests.support.release import running_release


@pytest.fixture(scope="session")
def release():
    with running_release() as running:
        yield running
