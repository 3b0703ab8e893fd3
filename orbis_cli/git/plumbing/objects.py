"""Reading many objects and refs through one git process."""

import os
import subprocess
import weakref
from functools import cached_property
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.program import Git
from orbis_cli.messages import Message, OtherCommand, Remedy


class Found(NamedTuple):
    id: str
    content: bytes


class Objects:
    def __init__(self, git: Git) -> None:
        self._git = git

    def get(self, name: str) -> Found | None:
        """`name` is an object's id or a full ref, so it holds no line break."""
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        try:
            questions.write(os.fsencode(name) + b"\n")
            questions.flush()
            header = answers.readline().split()
        except OSError:
            header = []
        if not header:
            check = Remedy("Check it with: {command}", command=OtherCommand("git", "fsck"))
            raise OrbisError("git-setup", Message("git cannot read this repository's objects."), remedy=check)
        if not header[-1].isdigit():
            return None
        return Found(header[0].decode(), answers.read(int(header[-1]) + 1)[:-1])

    @cached_property
    def _process(self) -> subprocess.Popen[bytes]:
        process = self._git.start("cat-file", "--batch", errors=subprocess.DEVNULL)
        weakref.finalize(self, _end, process)
        return process


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.communicate()
