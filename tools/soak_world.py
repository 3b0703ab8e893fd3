"""Players who type commands, each in a process that can be killed. The soak plays in this world."""

import gc
import io
import itertools
import json
import os
import shlex
import smtplib
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from orbis_cli.cli.main import main
from orbis_cli.cli.output import console
from orbis_cli.errors import UNFORESEEN
from orbis_cli.git.plumbing.program import Git
from orbis_cli.messages import Remedy
from orbis_cli.record.compare import extends
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import SaveReader
from orbis_cli.store.aside import is_set_aside

NAMES = ("Ann", "Bo", "Cy")
KILLED = 137
GIT_SETTINGS = "[user]\nname = Player\nemail = player@example.org\n[init]\ndefaultBranch = main\n"

_OUTSIDE_SERVICES = ("config notify", "config announce")  # such advice would lead off this machine


class Fault(Exception):
    pass


class Outcome(NamedTuple):
    status: int
    codes: list[str]
    advice: list[str]  # the commands in the remedies of its errors
    output: str


def run_here(words: list[str], kill_at: int | None, kill_at_mail: int) -> Outcome:
    """For a forked child. It dies before its nth file replace, rename or git call, or after its nth mail."""
    gc.disable()  # collecting would copy every page of the parent's memory
    calls, mails, send = itertools.count(1), itertools.count(1), smtplib.SMTP.data

    def deadly(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **options: Any) -> Any:
            if next(calls) == kill_at:
                os._exit(KILLED)
            return function(*args, **options)

        return call

    def deadly_send(smtp: smtplib.SMTP, mail: bytes) -> tuple[int, bytes]:
        answer = send(smtp, mail)
        if answer[0] == 250 and next(mails) == kill_at_mail:
            os._exit(KILLED)
        return answer

    output = io.BytesIO()
    sys.stdin = io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", write_through=True)
    with ExitStack() as patches:
        for owner, name in ((os, "replace"), (os, "rename"), (Git, "start")):
            patches.enter_context(mock.patch.object(owner, name, deadly(getattr(owner, name))))
        patches.enter_context(mock.patch.object(smtplib.SMTP, "data", deadly_send))
        printing = patches.enter_context(mock.patch.object(console, "error", wraps=console.error))
        status = main(words)
    errors = [call.args[0] for call in printing.call_args_list]
    remedies = [each for error in errors for each in error.advice.messages() if isinstance(each, Remedy)]
    advice = [str(command) for remedy in remedies for command in remedy.commands]
    return Outcome(status, [error.code for error in errors], advice, output.getvalue().decode())


class World:
    """The machines, their remote, and the record of what was typed."""

    def __init__(self, root: Path) -> None:
        self.root, self.remote = root, root / "shared.git"
        self.counts: Counter[str] = Counter()
        self.typed: list[str] = []
        self._reader = SaveReader()
        (root / "gitconfig").write_text(GIT_SETTINGS)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        self.env |= {"GIT_CONFIG_GLOBAL": str(root / "gitconfig"), "GIT_CONFIG_NOSYSTEM": "1"}
        for name in NAMES:
            (root / name).mkdir()

    def orbis(self, player: str, command: str, kill_at: int | None = None, kill_at_mail: int = 0) -> Outcome:
        result = self.root / "outcome"
        child = os.fork()
        if child == 0:
            try:
                os.chdir(self.root / player)
                os.environ.clear()
                os.environ.update(self.env, ORBIS_HOME=str(self.root / f"{player}-home"))
                result.write_text(json.dumps(run_here(shlex.split(command), kill_at, kill_at_mail)))
                os._exit(0)
            finally:
                os._exit(1)
        ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        outcome = Outcome(*json.loads(result.read_text())) if ending == 0 else Outcome(ending, [], [], "")
        self.counts.update(commands=1, kills=ending == KILLED, forks="fork" in outcome.codes)
        self.typed.append(f"{player}: orbis {command}  # {outcome.status} {' '.join(outcome.codes)}")
        if ending == KILLED:
            self.typed[-1] += f"killed at call {kill_at}" if kill_at else f"killed after mail {kill_at_mail}"
        if ending not in (0, KILLED) or outcome.status == UNFORESEEN:
            crashes = [file.read_text() for file in self.root.glob(f"{player}-home/**/crash*.*")]
            raise Fault("\n".join(["orbis stopped at a fault of its own.", outcome.output, *crashes]))
        return outcome

    def git(self, folder: str, command: str) -> None:
        self.typed.append(f"{folder}: git {command}  # {self._git(folder, command).returncode}")

    def ask_git(self, folder: str, command: str) -> str:
        return self._git(folder, command).stdout.decode()

    def _git(self, folder: str, command: str) -> subprocess.CompletedProcess[bytes]:
        words = ["git", *shlex.split(command)]
        return subprocess.run(words, cwd=self.root / folder, env=self.env, capture_output=True, input=b"")

    def games_of(self, player: str) -> dict[str, Game]:
        files = [file for file in sorted((self.root / player).glob("*.json")) if not is_set_aside(file)]
        return {file.name: self._reader.read(file.read_bytes(), file) for file in files}

    def shared_games(self) -> dict[str, Game]:
        names = self.ask_git(self.remote.name, "ls-tree --name-only HEAD").split()
        saves = {
            name: self.ask_git(self.remote.name, f"show HEAD:{name}").encode()
            for name in names
            if name.endswith(".json")
        }
        return {name: self._reader.read(raw, Path(name)) for name, raw in saves.items()}

    def file_of(self, player: str, game: Game) -> str | None:
        """Of several copies, the one that the remote has too, or else the longest."""
        copies = {file: held for file, held in self.games_of(player).items() if held.id == game.id}
        shared = self.shared_games() if len(copies) > 1 and self.remote.exists() else {}
        return max(copies, key=lambda file: (file in shared, len(copies[file].events)), default=None)

    def has(self, player: str, game: Game) -> bool:
        return any(held.id == game.id and extends(held, game) for held in self.games_of(player).values())

    def insist(self, player: str, command: str, tries: int = 3) -> Outcome:
        """Type the command. While it is refused, type what it advises, and then it again."""
        outcome = self.orbis(player, command)
        for _ in range(tries):
            if outcome.status == 0:
                break
            for advice in outcome.advice:
                program, _, rest = advice.partition(" ")
                if program == "git":
                    self.git(player, rest)
                elif program == "orbis" and not rest.startswith(_OUTSIDE_SERVICES):
                    self.insist(player, rest, tries - 1)
            outcome = self.orbis(player, command)
        return outcome

    def require(self, player: str, command: str) -> None:
        outcome = self.insist(player, command)
        if outcome.status:
            raise Fault(f"{player} is stuck:\n{outcome.output}")
