"""Refusals and warnings on the page. A next step that the page can take itself becomes a button."""

from collections.abc import Callable, Iterator
from pathlib import Path

from orbis_cli.api.computer import Computer
from orbis_cli.api.folder import Folder
from orbis_cli.api.session import Session
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Sentences, Term, Words
from orbis_cli.record.digest import digest
from orbis_cli.render.page.blocks import Data, Request, button, text
from orbis_cli.report import Report

Step = Callable[[], Report | None]


def without_commands(words: Words) -> Words | None:
    if not words.commands:
        return words
    if not isinstance(words, Lines | Sentences):
        return None
    return Lines(*(without_commands(part) for part in words.parts if isinstance(part, Words)))


class WaysOut:
    """The page gets only a key to each step, so it can name no file and no command of its own."""

    def __init__(self, folder: Path, computer: Computer, travelling: Callable[[Path], Session]) -> None:
        self._folder, self._computer = folder, computer
        self._travelling, self.has_terminal = travelling, True
        self._steps: dict[str, Step] = {}

    def told(self, words: Words, place: Request, path: Path | None) -> Iterator[Data]:
        steps = {ascii(each.words): self._step_for(each, path) for each in words.commands}
        needs_terminal = self.has_terminal and not all(steps.values())
        yield text(words if needs_terminal else without_commands(words) or words, "warning")
        yield from (self.offered(*found, place, name) for name, found in steps.items() if found)

    def offered(self, label: Words, step: Step, place: Request, name: str) -> Data:
        key = digest("step", name, str(place.get("game")))[:16]
        self._steps[key] = step
        return button(label, {**place, "act": "mend", "text": key}, "main")

    def take(self, key: str) -> Report | None:
        if key not in self._steps:
            raise OrbisError("out-of-date", Message("That step is no longer open. Nothing was done."))
        return self._steps.pop(key)()

    def _step_for(self, command: Command, path: Path | None) -> tuple[Words, Step] | None:
        other_side = Term("button", "Take the other side")
        match command.words[1:]:
            case ("sync", *_, "--theirs") if path:
                return other_side, lambda: self._session(path).sync(theirs=True)
            case ("sync",) | ("sync", Path()):
                return Term("button", "Try again"), self._collect
            case ("receive", Path() as file, "--into", Path() as save, *theirs):
                label = other_side if theirs else Term("button", "Take that copy")
                return label, lambda: self._session(save).receive(file, theirs=bool(theirs))
            case ("restore", Path() as save):
                return Term("button", "Bring the game back"), self._session(save).restore
            case ("auto", Path() as save, "--bot", str() as level):
                label = Term("button", "Let another bot play")
                return label, lambda: self._travelling(save).auto(level)
        return None

    def _session(self, path: Path) -> Session:
        return Session(path, home=self._computer)

    def _collect(self) -> None:
        for error in Folder(self._folder, home=self._computer).collect().errors:
            raise error
