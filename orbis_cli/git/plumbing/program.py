"""The player's own git program.

Only exit statuses and plumbing output are read, never messages, so the player's language does not matter.
No shell is used, and file names and commit messages travel on standard input, never as arguments.
"""

import os
import signal
import subprocess
import sys
import weakref
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, OtherCommand, Remedy, Words
from orbis_cli.programs import check_batch_words, environment, find_program
from orbis_cli.terminal import is_terminal
from orbis_cli.text import plain

TIMEOUT_SECONDS = 180
# An empty GIT_ASKPASS also keeps git from trying core.askPass and SSH_ASKPASS.
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}


class Result(NamedTuple):
    status: int
    output: bytes
    errors: bytes
    timed_out: bool = False

    @property
    def complaint(self) -> Words:
        """Why it failed, indented to stand below a sentence of ours."""
        if self.timed_out:
            silence = Message("git gave no answer within {seconds} seconds.", seconds=TIMEOUT_SECONDS)
            return Lines(silence, indent=2)
        lines = [plain(line).strip() for line in self.errors.decode(errors="replace").splitlines()]
        said = [f"git: {line[:300]}" for line in lines if line not in ("", "remote:")][-20:]
        if not said:
            return Lines(Message("git gave no reason."), indent=2)
        return Lines(*said, indent=2)


class Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def start(
        self, *args: str, env: Mapping[str, str] | None = None, errors: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        at_terminal = is_terminal(sys.stdin)
        words = self._words(args)
        try:
            return subprocess.Popen(
                words,
                cwd=self.folder,
                env={**environment(), **({} if at_terminal else _NO_PROMPTS), **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                # ssh asks on the controlling terminal whatever its input is, and a new session has none.
                start_new_session=not at_terminal,
            )
        except OSError:
            if os.path.isdir(self.folder):
                raise _not_installed() from None
            cause = Message("There is no folder {folder}.", folder=self.folder)
            raise OrbisError("missing", cause, remedy=Remedy("Check the name.")) from None

    def _words(self, args: Sequence[str]) -> list[str]:
        words = [self._program, *args]
        try:
            check_batch_words(words)
        except ValueError as error:
            cause = Message(
                "'{program}' could not be run: {reason}.", program=plain(words[0]), reason=str(error)
            )
            remedy = Remedy("Put the folder of git.exe ahead of it on your PATH.")
            raise OrbisError("git-setup", cause, remedy=remedy) from None
        return words

    @cached_property
    def _program(self) -> str:
        found = find_program("git", outside=self.folder)
        if found is None:
            raise _not_installed()
        return found

    def attempt(self, *args: str, feed: bytes = b"", env: Mapping[str, str] | None = None) -> Result:
        process = self.start(*args, env=env)
        try:
            output, errors = process.communicate(
                feed, timeout=None if is_terminal(sys.stdin) else TIMEOUT_SECONDS
            )
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            return Result(-1, b"", b"", timed_out=True)
        return Result(process.returncode, output, errors)

    def raw(self, *args: str, feed: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        result = self.attempt(*args, feed=feed, env=env)
        if result.status:
            command = next(arg for arg in args if not arg.startswith("-") and "=" not in arg)
            cause = Lines(Message("'git {step}' failed.", step=command), result.complaint)
            remedy = Remedy("Mend what it says, then: {command}", command=Command("sync"))
            raise OrbisError("git-failed", cause, remedy=remedy)
        return result.output

    def text(self, *args: str, feed: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.raw(*args, feed=feed, env=env)).rstrip("\n")

    def maybe(self, *args: str) -> str | None:
        result = self.attempt(*args)
        return None if result.status else os.fsdecode(result.output).rstrip("\n")


def _not_installed() -> OrbisError:
    cause = Message("git is not installed, or not on your PATH.")
    return OrbisError("git-setup", cause, remedy=Remedy("Install it, then try again."))


class GitObject(NamedTuple):
    id: str
    content: bytes


class ObjectReader:
    """Reads many objects and refs through one git process."""

    def __init__(self, git: Git) -> None:
        self._git = git

    def get(self, name: str, limit: int | None = None) -> GitObject | None:
        """`name` is an object's id, a full ref or `commit:path`."""
        if "\n" in name:  # git would answer twice, and every later answer would be to an earlier question
            return None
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
        if limit is not None and int(header[-1]) > limit:
            self._process.kill()  # which is cheaper than reading past it
            del self._process
            return GitObject(header[0].decode(), b" " * (limit + 1))
        return GitObject(header[0].decode(), answers.read(int(header[-1]) + 1)[:-1])

    @cached_property
    def _process(self) -> subprocess.Popen[bytes]:
        process = self._git.start("cat-file", "--batch", errors=subprocess.DEVNULL)
        weakref.finalize(self, _end, process)
        return process


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.communicate()
