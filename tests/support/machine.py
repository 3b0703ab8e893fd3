"""One player's computer: a folder, a home, and the orbis command."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import orbis_cli
from orbis_cli.cli.main import main
from orbis_cli.cli.output import console
from orbis_cli.messages import Remedy

ROOT = Path(__file__).parent.parent.parent
ORBIS = [sys.executable, "-m", "orbis_cli"]
WINDOWS = sys.platform == "win32"
needs_posix = pytest.mark.skipif(WINDOWS, reason="needs POSIX signals, permissions, links or terminals")


class Run(NamedTuple):
    status: int
    out: str
    err: str


class Refusal(str):
    """A refusal's message, with the templates that it was made of and the commands that it offers."""

    error = None

    @property
    def ids(self):
        return [message.id for message in self.error.advice.messages()]

    @property
    def commands(self):
        remedies = [message for message in self.error.advice.messages() if isinstance(message, Remedy)]
        return [str(command).removeprefix("orbis ") for remedy in remedies for command in remedy.commands]


def require_program(name):
    """Skip without it, except in CI, where every test must run."""
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def files_in(folder):
    return sorted(set(os.listdir(folder)) - ({".orbis-lock"} if WINDOWS else set()))


class Machine:
    def __init__(self, root, name):
        self.name = name
        self.folder, self.home = root / name, root / f"{name}-home"
        self.folder.mkdir()

    @property
    def save(self):
        return self.folder / "save.json"

    @property
    def game(self):
        return orbis_cli.load(self.save)

    @property
    def turn(self):
        return self.game.position.turn

    @property
    def board(self):
        return self.save.with_suffix(".txt").read_text(encoding="utf-8")

    @property
    def env(self):
        return {**os.environ, "ORBIS_HOME": str(self.home), "PYTHONPATH": str(ROOT)}

    def run(self, command, *more, stdin=b""):
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n") for _ in range(2))
        with (
            chdir(self.folder),
            mock.patch.dict(os.environ, ORBIS_HOME=str(self.home)),
            mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            status = main([*shlex.split(command), *map(str, more)])
        return Run(status, *(stream.detach().getvalue().decode() for stream in (out, err)))

    def ok(self, command, *more, **options):
        run = self.run(command, *more, **options)
        assert run.status == 0, run.err + run.out
        return run.out

    def json(self, command, *more, **options):
        return json.loads(self.ok(command, *more, "--json", **options))

    def refused(self, status, code, command, *more, keeps_save=True, **options):
        """The message of a command that must fail in this way, and leave the save as it was."""
        before = self.save.read_bytes() if self.save.is_file() else None
        with mock.patch.object(console, "error", wraps=console.error) as printing:
            run = self.run(command, *more, "--json", **options)
        error = json.loads(run.out).get("error")
        assert error and (run.status, error["code"]) == (status, code), (run.status, error)
        if keeps_save:
            assert (self.save.read_bytes() if self.save.is_file() else None) == before
        refusal = Refusal(error["message"])
        refusal.error = printing.call_args.args[0] if printing.called else None
        return refusal

    def process(self, command, *more, env=None, prefix=(), **options):
        words = [*prefix, *ORBIS, *shlex.split(command), *map(str, more)]
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "stdin": subprocess.DEVNULL,
            **options,
        }
        return subprocess.run(words, cwd=self.folder, env=self.env | (env or {}), timeout=120, **options)

    def play(self, *flags, turns=1, save="save.json"):
        for _ in range(turns):
            out = self.ok("move", save, *self.json("moves", save)["moves"][0].split(), *flags)
        return out

    def take_from(self, other, *flags):
        return self.ok("receive", other.save, *flags)

    def git(self, *args, check=True):
        done = subprocess.run(
            [require_program("git"), *map(str, args)], cwd=self.folder, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done.stdout.strip()


def words(board):
    """A board's text with its borders and line breaks taken out."""
    return " ".join(board.replace("|", " ").split())
