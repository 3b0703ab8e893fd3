import os
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from orbis_cli.bots import levels
from orbis_cli.bots.simple import greedy_bot
from tests.support.machine import Machine, require_program
from tools.catalogue import compile_catalogues

compile_catalogues()

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# English on every machine, also for fixtures that outlive a test.
os.environ.pop("ORBIS_LANG", None)
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the real home, keyring, mail password or git settings."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "ORBIS_", "NO_COLOR"))]:
        monkeypatch.delenv(name)
    config = tmp_path / "gitconfig"
    config.write_text("[user]\nname = Test\nemail = test@example.org\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("ORBIS_HOME", str(tmp_path / "home"))
    # Loading the system's many certificates is most of the time of a connection to a test's server.
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture
def ann(tmp_path):
    return Machine(tmp_path, "Ann")


@pytest.fixture
def bo(tmp_path):
    return Machine(tmp_path, "Bo")


@pytest.fixture
def cy(tmp_path):
    return Machine(tmp_path, "Cy")


@pytest.fixture
def game(ann):
    """Ann's machine, with a new open game and no seat."""
    ann.ok("new --players Ann,Bo --seed 1 --name friday")
    return ann


@pytest.fixture
def pair(game, bo):
    """Ann and Bo, each with a copy of the game and a seat."""
    game.ok("join --as Ann")
    bo.take_from(game)
    bo.ok("join --as Bo")
    return game, bo


@pytest.fixture
def remote(tmp_path):
    path = tmp_path / "shared.git"
    subprocess.run([require_program("git"), "init", "--quiet", "--bare", path], check=True)
    return path


@pytest.fixture
def clones(remote, ann, bo):
    """Ann and Bo, each with a clone and a seat in a game that has been pushed."""
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo --name friday --seed 1 --push")
    ann.ok("join --as Ann")
    bo.ok("join --as Bo --push")
    return ann, bo


@pytest.fixture
def quick_stand_in(monkeypatch):
    monkeypatch.setitem(levels._BOTS, "strong", greedy_bot)
