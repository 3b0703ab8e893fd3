import os
import socket
import subprocess
import sys

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.program import Git
from orbis_cli.programs import check_batch_words, command_words, find_program
from tests.support.machine import WINDOWS, needs_posix, require_program


def program(folder, name="helper"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (f"{name}.cmd" if WINDOWS else name)
    path.write_text("@echo %*\n" if WINDOWS else '#!/bin/sh\necho "$@"\n')
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def put_on_path(monkeypatch):
    return lambda *folders: monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)), os.pathsep)


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "player"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def folder(home, monkeypatch):
    """The game's folder, which is the current one."""
    folder = home / "games" / "friday"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def test_nothing_is_found_in_the_games_work_tree_or_the_current_folder(folder, home, put_on_path):
    (folder.parent / ".git").mkdir()
    planted = [folder, folder / "bin", folder.parent, folder.parent / "tools"]
    for place in planted:
        program(place)
    put_on_path("", ".", "bin", *planted)
    assert find_program("helper", folder) is None
    with pytest.raises(PermissionError):
        command_words("helper")
    own = program(home / "bin")
    put_on_path("", ".", "bin", folder, home / "bin")
    assert find_program("helper", folder) == own
    assert find_program("helper", home / "another") == own


@needs_posix
def test_a_link_into_the_games_folder_is_not_followed(folder, home, put_on_path):
    (home / "bin").mkdir()
    (home / "bin" / "helper").symlink_to(program(folder))
    put_on_path(home / "bin")
    assert find_program("helper", folder) is None


@pytest.mark.parametrize("place", ["bin", ".local/bin"])
def test_a_game_in_the_home_folder_leaves_the_players_programs_usable(home, put_on_path, place):
    own = program(home / place)
    put_on_path(home / place)
    assert find_program("helper", home) == own


def test_a_virtual_environment_serves_until_git_tracks_it(folder, put_on_path):
    git = require_program("git")
    subprocess.run([git, "init", "--quiet"], check=True)
    own = program(folder / ".venv" / "bin")
    (folder / ".venv" / "pyvenv.cfg").touch()
    put_on_path(folder / ".venv" / "bin")
    assert find_program("helper", folder) == own
    program(folder / ".venv" / "bin", "git")
    subprocess.run([git, "add", ".venv/bin"], check=True)
    assert find_program("helper", folder) is None
    assert find_program("git", folder) == git


def test_a_command_is_split_and_runs(folder, home):
    own = program(home / "my tools")
    words = command_words('"~/my tools/helper" "two words"', "last")
    assert [os.path.normpath(words[0]), *words[1:]] == [own, "two words", "last"]
    assert subprocess.check_output(words, text=True).replace('"', "").strip() == "two words last"


@pytest.mark.skipif(not WINDOWS, reason="a backslash escapes in other systems")
def test_windows_keeps_backslashes_and_apostrophes(folder):
    words = command_words(rf'"{sys.executable}" C:\Users\O' + "'Neil " + r'--file="a b" \"')
    assert words == [sys.executable, r"C:\Users\O'Neil", "--file=a b", '"']


def test_a_command_that_names_no_safe_program_is_refused(folder):
    planted = program(folder)
    for command in ("", " ", "./helper", "../friday/helper"):
        with pytest.raises(ValueError):
            command_words(command)
    with pytest.raises(PermissionError):
        command_words(f'"{planted}"')
    with pytest.raises(FileNotFoundError):
        command_words("helper")


@pytest.mark.parametrize("character", '"%!^&|<>\n')
def test_a_batch_file_gets_nothing_that_cmd_would_act_on(character):
    check_batch_words(["send.exe", f"a{character}b@example.org"])
    with pytest.raises(ValueError):
        check_batch_words(["send.CMD", f"a{character}b@example.org"])


def test_a_git_that_is_a_batch_file_is_checked_too(folder, home, monkeypatch):
    monkeypatch.setattr("orbis_cli.git.plumbing.program.find_program", lambda *_, **__: str(home / "git.cmd"))
    with pytest.raises(OrbisError) as refusal:
        Git(folder).attempt("rev-parse", "a&b")
    assert "'{program}' could not be run: {reason}." in [each.id for each in refusal.value.advice.messages()]


@pytest.fixture
def server():
    """A port of our own, which takes no connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


@pytest.mark.parametrize("setting", ["sendmail", "password-command"])
def test_no_mail_command_is_run_from_the_folder_of_a_save_named_from_elsewhere(game, bo, server, setting):
    save, planted = game.save, program(game.folder)
    game.ok("address save.json Bo bo@example.org")
    game.ok("address save.json Ann ann@example.org")
    game.folder = bo.folder
    game.ok("config address ann@example.org")
    game.ok("config smtp-host 127.0.0.1")
    game.ok("config smtp-port", server.getsockname()[1])
    game.ok("config user ann")
    game.ok("config", setting, f'"{planted}"')
    assert "in the game's folder" in game.refused(4, "mail-setup", "send", save)
