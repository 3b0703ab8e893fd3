"""The player's own git program.

Only exit statuses and plumbing output are read, never messages, so the player's language does not matter.
No shell is used, and file names and commit messages travel on standard input, never as arguments.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.text import plain

TIMEOUT_SECONDS = 180
_NO_PROMPTS = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}


class Result(NamedTuple):
    status: int
    output: bytes
    errors: bytes

    @property
    def complaint(self) -> str:
        lines = [plain(line).strip() for line in self.errors.decode(errors="replace").splitlines()]
        return "".join(f"\n  git: {line[:300]}" for line in [line for line in lines if line][-8:])


class Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def attempt(self, *args: str, feed: bytes = b"", env: Mapping[str, str] | None = None) -> Result:
        at_terminal = sys.stdin is not None and sys.stdin.isatty()
        try:
            process = subprocess.Popen(
                ["git", *args],
                cwd=self.folder,
                env={**os.environ, **({} if at_terminal else _NO_PROMPTS), **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # ssh asks on the controlling terminal whatever its input is, and a new session has none.
                start_new_session=not at_terminal,
            )
        except OSError:
            if not self.folder.is_dir():
                raise OrbisError(
                    "missing", f"There is no folder {plain(str(self.folder))}. Check the name."
                ) from None
            raise OrbisError(
                "git-setup", "git is not installed, or not on your PATH. Install it, then try again."
            ) from None
        try:
            output, errors = process.communicate(feed, timeout=None if at_terminal else TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            return Result(-1, b"", f"no answer within {TIMEOUT_SECONDS} seconds".encode())
        return Result(process.returncode, output, errors)

    def raw(self, *args: str, feed: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        result = self.attempt(*args, feed=feed, env=env)
        if result.status:
            command = next(arg for arg in args if not arg.startswith("-") and "=" not in arg)
            raise OrbisError(
                "git-failed", f"'git {command}' failed. Mend what it says, then: orbis sync{result.complaint}"
            )
        return result.output

    def text(self, *args: str, feed: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.raw(*args, feed=feed, env=env)).rstrip("\n")

    def maybe(self, *args: str) -> str | None:
        result = self.attempt(*args)
        return None if result.status else os.fsdecode(result.output).rstrip("\n")
