"""A bad file in this machine's folder is named, with a way out, and holds up nothing else."""

from pathlib import Path

import pytest

from tests.support.machine import needs_posix
from tests.support.sealed import start_sealed

DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-20]),
    "a folder": lambda path: (path.unlink(), path.mkdir()),
}


def file_of(machine, name):
    return machine.home / "games" / machine.game.id / name


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["state.json", "seen.json"])
def test_the_guard_survives_and_other_games_go_on(game, name, damage):
    game.ok("new other.json --players Ann,Bo")
    for save in ("save.json", "other.json"):
        game.ok("join --as Ann", save)
    game.play()
    DAMAGE[damage](file_of(game, name))
    refusal = game.refused(3, "unreadable" if damage == "a folder" else "invalid", "undo")
    assert name in refusal and name in game.run("status").err
    (game.folder / "other.json").unlink()
    game.ok("restore other.json")
    game.ok(*refusal.commands)
    assert file_of(game, name.replace(".", ".broken-1.")).exists()
    assert game.run("move save.json take 1,1").status == 1
    game.ok("undo")


@pytest.mark.parametrize("damage", [DAMAGE["cut"], Path.unlink])
def test_a_secret_outlasts_the_state(ann, bo, damage):
    start_sealed(ann, bo)
    damage(file_of(ann, "state.json"))
    ann.ok("restore")
    ann.play()
    assert len(ann.game.turns) == 1


def test_with_nothing_legible_the_player_is_told_to_join(game):
    game.ok("join --as Ann")
    for file in (file_of(game, "state.json"), *file_of(game, "seats").iterdir()):
        DAMAGE["emptied"](file)
    assert "orbis join" in game.ok("restore")
    game.ok("join --as Ann")


def test_damaged_settings_do_not_fail_a_saved_move_as_a_bad_file(game):
    game.home.mkdir(exist_ok=True)
    (game.home / "settings.json").write_text('{"address": "ann@example.org", "smtp_host": "exa')
    run = game.run("move save.json take 2,1 --send")
    assert (run.status, len(game.game.turns)) in ((4, 1), (3, 0)) and "settings.json" in run.err
    game.ok(*game.refused(3, "invalid", "config").commands)
    settings = game.json("config")
    assert (settings["address"], settings["smtp-host"]) == ("ann@example.org", "")


def test_a_home_that_is_none(game, bo):
    game.ok("join --as Ann")
    game.ok("seat export -o ann.secret")
    bo.home.write_text("a file")
    bo.refused(3, "unwritable", "seat import", game.folder / "ann.secret")
    assert bo.home.name in bo.run("new").err and bo.save.exists()


@needs_posix  # Windows makes up a home folder for any name
def test_the_home_of_an_unknown_user(game):
    game.home = "~nobody-here"
    for command in ("move save.json take 2,1", "config", "restore"):
        assert "ORBIS_HOME" in game.refused(3, "unreadable", command)


def test_sync_brings_the_other_games_in(clones):
    ann, bo = clones
    ann.ok("new second.json --players Ann,Bo --push")
    ann.play("--push")
    DAMAGE["emptied"](file_of(bo, "state.json"))
    run = bo.run("sync")
    assert "state.json" in run.err and (bo.folder / "second.json").exists()
    bo.ok("restore")
    bo.ok("sync")
    assert bo.game.hash == ann.game.hash


def test_a_folder_in_place_of_the_remembered_game_does_not_stop_a_join(game):
    file_of(game, "seen.json").mkdir(parents=True)
    game.ok("join --as Ann")
    game.play()
    assert file_of(game, "seen.json").is_file()
