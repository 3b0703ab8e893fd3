"""A command whose SAVE is left out."""

import shutil

import pytest

from orbis_cli import load
from orbis_cli.cli.command_list import COMMANDS, built
from orbis_cli.cli.main import app

# What follows SAVE, for each command that takes one.
TYPED = {
    **dict.fromkeys(["undo", "show", "moves", "score", "log", "rematch", "leave", "agree"], ""),
    **dict.fromkeys(["verify", "restore"], ""),
    "move": "take 2,1",
    "say": "hello there",
    "hint": "--steps 0",
    "review": "--steps 0 --jobs 1",
    "render": "-o board.svg",
    "send": "--text",
    "join": "--as Ann",
    "host": "Bo",
    "seat export": "-o ann.secret",
    "resign": "--as Ann",
    "handover": "Bo",
    "rekey": "--as Ann",
    "auto": "--bot greedy",
    "address": "Bo bo@example.org",
}


@pytest.fixture
def friday(ann):
    ann.ok("new friday.json --players Ann,Bo --seed 1")
    return ann


def contents(machine):
    return {path.name: path.read_bytes() for path in machine.folder.glob("*.json")}


def test_every_command_with_a_save_is_tried():
    root = built(app)
    commands = {name: root.get_command(None, name) for name in COMMANDS}
    for name, group in list(commands.items()):
        commands |= {f"{name} {word}": each for word, each in getattr(group, "commands", {}).items()}
    with_save = {name for name, each in commands.items() if any(p.name == "save" for p in each.params)}
    assert with_save == {*TYPED, "new", "sync"}


@pytest.mark.parametrize("command", TYPED)
def test_one_game_needs_no_name_and_several_are_listed(friday, monkeypatch, command):
    class OpenedError(Exception):
        pass

    def session(path, **options):
        opened.append(str(path))
        raise OpenedError

    opened = []
    shutil.copy(friday.folder / "friday.json", friday.folder / "friday (1).json")
    with monkeypatch.context() as patch:
        patch.setattr("orbis_cli.cli.sessions.Session", session)
        friday.run(f"{command} {TYPED[command]}")
    friday.ok("new 'the other.json'")
    offered = friday.refused(2, "usage", f"{command} {TYPED[command]}").splitlines()[-2:]
    monkeypatch.setattr("orbis_cli.cli.sessions.Session", session)
    for line in offered:
        friday.run(line.strip().removeprefix("orbis "))
    assert opened == ["friday.json", "friday.json", "the other.json"]


@pytest.mark.parametrize("name", ["save.json", "take.json", "game", "./-x.json", "금요일 밤.json"])
def test_a_game_of_any_name_is_played_without_it(ann, name):
    ann.ok("new --players Ann,Bo", name)
    ann.ok("render -o page.html")
    for typed in ("move take 2,1", "move 2,1", "move --note hi -- 1,1", "undo", "say --as Bo Have fun."):
        ann.ok(typed)
    assert load(ann.folder / name).position.turn == 2 and "Have fun." in ann.ok("show")


@pytest.mark.parametrize(
    "name",
    [
        *("fridy.json", "sunday.json", "friday.jsno", "sunday.bak", "friday,json", "fridayjson", "friday"),
        *("Firday", "fridy", "games/friday", "my game.json", "my game.jsn", "friday.txt"),
    ],
)
def test_a_mistyped_name_is_no_move_and_no_message(friday, name):
    before = contents(friday)
    for command, *rest in (["say"], ["say", "hi"], ["move", "2,1"], ["host", "Bo"], ["undo"], ["rematch"]):
        assert friday.run(f"{command} --json", name, *rest).status in (1, 2, 3)
    assert contents(friday) == before


def test_curly_quotes_hold_a_name_or_a_message_together(ann):
    ann.ok("new 'our game.json' --players Ann,Bo")
    ann.ok("move \u201cour game.json\u201d 2,1")
    ann.refused(3, "missing", "say \u201cher game.json\u201d hello")
    ann.ok("say --as Ann \u201cWell played\u201d")
    assert "Well played" in ann.ok("log")


def test_save_json_stays_the_default_but_is_not_played_by_chance(game):
    game.ok("new other.json")
    assert game.json("show") == game.json("show save.json")
    game.refused(2, "usage", "move 2,1")


def test_what_arrives_finds_its_game(friday, bo):
    copy = bo.folder / "ours.json"
    shutil.copy(friday.folder / "friday.json", copy)
    friday.ok("move 2,1")
    bo.ok("receive", friday.folder / "friday.json")
    assert load(copy).position.turn == 1 and not bo.save.exists()
    friday.ok("new other.json")
    bo.ok("receive -", stdin=(friday.folder / "other.json").read_bytes())
    assert bo.game.id != load(copy).id


def test_a_download_is_not_its_own_game(friday):
    friday.ok("receive friday.json")
    assert friday.save.exists()


def test_restore_brings_back_a_lost_save_and_leaves_the_other_game(game):
    game.ok("join --as Ann")
    game.ok("new other.json")
    before = contents(game)
    for flags in ("", f"--game {game.game.id}"):
        game.save.unlink()
        game.ok(f"restore {flags}")
        assert contents(game) == before
        game.save.with_suffix(".txt").unlink()
