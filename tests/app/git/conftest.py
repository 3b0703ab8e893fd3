import subprocess

import pytest


@pytest.fixture
def remote(tmp_path):
    path = tmp_path / "shared.git"
    subprocess.run(["git", "init", "--quiet", "--bare", path], check=True)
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
