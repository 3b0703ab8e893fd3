"""Sealed games between machines that pass files."""

import json
import os
import shutil

from orbis_cli.record.keys import Keys
from tests.support.machine import Machine
from tests.support.stored import repoint


def start_sealed(*machines, players=None):
    first, *others = machines
    first.ok(
        "new --sealed --name friday --players", players or ",".join(machine.name for machine in machines)
    )
    first.ok("join --as", first.name)
    for machine in others:
        machine.take_from(first)
        machine.ok("join --as", machine.name)
    for machine in others:
        first.take_from(machine)
    share(first, *others)


def share(sender, *others):
    for machine in others:
        if machine is not sender:
            machine.take_from(sender)


def play_rounds(machines, rounds):
    for machine in machines * rounds:
        machine.play()
        share(machine, *machines)


def tiles(view):
    return [cell["tile"] for row in view["market"] for cell in row]


def keys_of(machine, last_turn=30):
    (state,) = machine.home.glob("games/*/state.json")
    return Keys(next(iter(json.loads(state.read_text())["seats"].values()))[-1], last_turn)


def twin(machine, name):
    """A copy of the whole machine, to try something on without its memory knowing."""
    copy = Machine(machine.folder.parent, name)
    shutil.copytree(machine.folder, copy.folder, dirs_exist_ok=True)
    shutil.copytree(machine.home, copy.home)
    repoint(copy.home, f"{machine.folder}{os.sep}", copy.folder)
    return copy


def stranger(machine, name):
    """Another computer, with a copy of the save and no secret."""
    other = Machine(machine.folder.parent, name)
    shutil.copy(machine.save, other.save)
    return other
