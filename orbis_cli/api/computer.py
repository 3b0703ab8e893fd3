"""This computer, for a front end: its folder, its clock, and what was written in one run."""

from pathlib import Path

from orbis_cli.api.arguments import File, as_path
from orbis_cli.store.machine import Machine


class Computer:
    """Sessions and folders that are given one as their `home` share what they have read and written."""

    def __init__(self, home: Path | None = None) -> None:
        self.machine = Machine(home)

    @property
    def saves_written(self) -> list[Path]:
        return list(self.machine.written)

    def forget_written(self) -> None:
        self.machine.written.clear()

    def now(self) -> str:
        return self.machine.now()

    def keep_traceback(self, exception: BaseException) -> Path | None:
        from orbis_cli.store.crashes import keep_traceback

        return keep_traceback(self.machine, exception)


def computer_of(home: File | Computer | None) -> Computer:
    return home if isinstance(home, Computer) else Computer(None if home is None else as_path(home, "home"))
