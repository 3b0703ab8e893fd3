"""Orbis replaces only what it wrote, and what is private stays so."""

import shutil
import stat

import pytest

from tests.support.machine import needs_posix
from tests.support.sealed import start_sealed

OUTPUTS = [
    *(f"render -o out.{kind}" for kind in ("svg", "png", "html")),
    "render --tiles -o out.svg",
    "send -o out.eml",
]


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("command", OUTPUTS)
def test_an_output_replaces_its_own_kind_and_an_empty_file_and_no_other(game, command):
    file = game.folder / command.split()[-1]
    file.touch()
    game.ok(command)
    game.ok(command)
    for mine in (
        b"<svg>mine</svg>",
        b"In-Reply-To: <1.2@orbis.invalid>\nX-Unsent: 1\n",
        game.save.read_bytes(),
    ):
        file.write_bytes(mine)
        game.refused(3, "exists", command)
        assert file.read_bytes() == mine


@needs_posix
def test_what_is_made_from_a_private_file_is_private(game):
    game.play()
    game.save.chmod(0o600)
    game.save.with_suffix(".txt").unlink()
    for command in ("show", "render -o out.svg", "edition export save.json --out box.csv", "new --force"):
        game.ok(command)
    modes = [mode_of(file) for file in game.folder.iterdir()]
    assert modes == [0o600] * 5


@needs_posix
def test_no_secret_can_be_committed_by_accident(ann, bo):
    ann.git("init")
    start_sealed(ann, bo)
    (ann.folder / "sub dir").mkdir()
    names = {"render --as Ann -o": "own [1].svg", "seat export -o": "sub dir/seat", "send -o": "turn.eml"}
    for command, name in names.items():
        ann.ok(command, name)
        assert mode_of(ann.folder / name) == 0o600
    ann.git("add", "--all")
    assert ann.git("ls-files").split() == ["save.json", "save.txt"]
    ann.git("add", "--force", "turn.eml")
    (untrack,) = ann.refused(3, "exists", "send -o turn.eml").commands
    ann.git(*untrack.split()[1:])
    ann.ok("send -o turn.eml")


def test_a_guests_mail_cannot_be_committed_by_accident(ann):
    ann.git("init")
    ann.ok("new --players 'Bo <bo@example.org>,Ann'")
    ann.ok("host save.json Bo --send")
    ann.git("add", "--all")
    assert list(ann.folder.glob("*.eml")) and ".eml" not in ann.git("ls-files")


def test_looking_at_a_copy_leaves_the_games_board_alone(game):
    shutil.copy(game.save, game.folder / "save.bak")
    game.play()
    board = game.board
    game.ok("show save.bak")
    assert game.board == board


@pytest.mark.parametrize("command", ["join --as Ann", "say save.json Hello"])
def test_force_keeps_a_game_that_anyone_has_touched(game, command):
    game.ok(command)
    before = game.save.read_bytes()
    game.ok("new --force")
    assert [file.read_bytes() for file in game.folder.glob("save.replaced-*")] == [before]
