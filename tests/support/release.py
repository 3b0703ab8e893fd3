"""The released program, taken from git history and run in a process of its own."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

import fontpkg_roboto
import pytest

from tests.support.machine import ROOT, Machine, Run, require_program

COMMIT = "5b6d9b7"
FIXTURES = ROOT / "tests" / "release" / "v1"
_SERVER = ROOT / "tests" / "release" / "serve.py"


class Release:
    """One process answers every command, since starting one costs far more than a move."""

    def __init__(self, tree, process):
        self._tree = tree
        self._process = process

    def run(self, words, folder, home, stdin):
        request = {
            "words": words,
            "folder": str(folder),
            "env": {**os.environ, "ORBIS_HOME": str(home)},
            "stdin": stdin.hex(),
        }
        print(json.dumps(request), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, f"the released program died on: {shlex.join(words)}"
        answer = json.loads(line)
        strays = [source for source in answer["sources"] if not source.startswith(self._tree + os.sep)]
        assert answer["sources"] and not strays, f"not the released code: {strays}"
        return Run(answer["status"], answer["out"], answer["err"])


class ReleasedMachine(Machine):
    """The computer of a player who has not upgraded."""

    def __init__(self, root, name, release):
        super().__init__(root, name)
        self._release = release

    def run(self, command, *more, stdin=b""):
        words = [*shlex.split(command), *map(str, more)]
        return self._release.run(words, self.folder, self.home, stdin)

    def process(self, *words, **options):
        raise TypeError("That would start today's program. Use run.")


@contextmanager
def running_release():
    with tempfile.TemporaryDirectory() as tree:
        _unpack(tree)
        # -I keeps PYTHONPATH and the working folder, which hold today's code, off the import path.
        words = [sys.executable, "-I", str(_SERVER), tree]
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            yield Release(tree, process)


def _unpack(tree):
    """Skip without the history, except in CI, where every test must run."""
    archive = subprocess.run([require_program("git"), "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode != 0:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"commit {COMMIT} is not in this copy; in a shallow clone, run: git fetch --unshallow")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            target = Path(tree, member.name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(files.extractfile(member).read())
    _lend_font(Path(tree, "font_roboto"))


def _lend_font(package):
    """The release reads Roboto from a package that has no wheel. It gets today's copy under those names."""
    (package / "files").mkdir(parents=True)
    (package / "__init__.py").touch()
    for weight in ("Regular", "Bold"):
        shutil.copy(
            fontpkg_roboto.ROOT / "files" / "Roboto[wdth,wght].ttf",
            package / "files" / f"Roboto-{weight}.ttf",
        )


def point_notes_at(home, save):
    """Make a machine's folder say that its games were last seen at `save`."""
    for file in home.glob("games/*/notes.json"):
        text = file.read_bytes()
        old = json.loads(text)["path"]
        file.write_bytes(text.replace(f'"{old}"'.encode(), f'"{os.fsencode(save).hex()}"'.encode()))
