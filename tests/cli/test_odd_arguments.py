"""Whatever stands where a path or a name belongs, the answer is a status and never a traceback."""

import json

import pytest

ODD = [".", "", "..", "folder/", "save.json/x", "loop", "x" * 300, "x" * 250 + ".json", "\udcff.json", "a\nb"]
COMMANDS = [
    *(f"{name} ?" for name in ("new", "show", "moves", "log", "score", "hint", "undo", "verify", "restore")),
    *(f"{name} ?" for name in ("status", "sync", "send", "receive", "leave", "resign", "agree", "address")),
    *(f"{name} ?" for name in ("edition show", "edition check", "rules", "config", "seat import")),
    *(f"{name} --as ?" for name in ("show", "join", "undo", "leave", "rekey", "move save.json take 1,1")),
    *(f"new other.json --force --{flag} ?" for flag in ("players", "name", "edition")),
    "new ? --force",
    "new ? --push",
    "join ? --as Ann",
    "move ? take 1,1",
    "move ? take 1,1 --push",
    "move save.json take 1,1 --note ?",
    "receive save.json --into ?",
    "restore --game ?",
    "render -o ?",
    "render ? -o board.svg",
    "send --out ?",
    "seat export --out ?",
    "address save.json Bo ?",
    "config install-url ?",
    "verify --since ?",
    "verify ? --since HEAD",
    "auto --bot ?",
    "simulate --games 1 --bots ?",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_odd_arguments(command, game, tmp_path):
    game.ok("join --as Ann")
    game.git("init", "--bare", tmp_path / "shared.git")
    game.git("init")
    game.git("remote", "add", "origin", tmp_path / "shared.git")
    (game.folder / "folder").mkdir()
    (game.folder / "loop").symlink_to("loop")
    for odd in ODD:
        run = game.run("", *(odd if word == "?" else word for word in command.split()), "--json")
        assert ("error" in json.loads(run.out)) == (run.status != 0), ascii(odd)
        assert game.game.name == "friday"
