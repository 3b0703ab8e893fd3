"""A short run of tools/soak.py, which raises at a fault."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tests.support.machine import needs_posix, require_program
from tools import soak, soak_world

pytestmark = needs_posix


def test_players_finish_their_game_after_random_commands_and_kills():
    require_program("git")
    assert soak.soak(seed=1, steps=10)["games finished"]


def test_everyone_is_told_once_by_mail_or_twice_after_a_kill():
    require_program("git")
    # The soak forks, and a fork would inherit the pool of any earlier test's alerts without its threads.
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        counts = fresh.submit(soak.soak_by_mail, seed=2, steps=8).result()
    assert counts["games finished"] and counts["kills"] and counts["mails"]


def test_a_kill_stops_a_command_before_its_write(tmp_path):
    world = soak_world.World(tmp_path)
    assert world.orbis("Ann", "new", kill_at=1).status == soak_world.KILLED
    assert world.games_of("Ann") == {}


def test_a_player_who_is_left_without_advice_is_a_fault(tmp_path):
    with pytest.raises(soak_world.Fault, match="Ann is stuck"):
        soak_world.World(tmp_path).require("Ann", "show nothing.json")
