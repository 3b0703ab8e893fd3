"""This machine with nobody looking: whatever is done on it, nothing counts as shown."""

from pathlib import Path

from orbis_cli.store.machine import Machine
from orbis_cli.store.memory import Memory


class _UnattendedMemory(Memory):
    def mark_shown(self, path: Path) -> None:
        return None

    def mark_side_shown(self, marks: list[str]) -> None:
        return None


class UnattendedMachine(Machine):
    def memory(self, game_id: str) -> Memory:
        return _UnattendedMemory(super().memory(game_id).folder, self.reader)
