import errno
import os
import stat
import subprocess
import sys
import threading
from contextlib import contextmanager
from contextvars import Context

import pytest

from orbis_cli.store import files
from tests.support.machine import ORBIS, WINDOWS, files_in, needs_posix, require_program

MOVE = "move save.json take 1,1"

KILLED_AT_STEP = """
import os, sys
from orbis_cli.cli.main import main
steps = iter(range(1, 999))
def dying(function):
    def step(*args, **options):
        if next(steps) == int(sys.argv[1]):
            os.kill(os.getpid(), 9)
        return function(*args, **options)
    return step
os.chmod, os.fsync, os.replace = map(dying, (os.chmod, os.fsync, os.replace))
sys.exit(main(["move", "save.json", "take", "1,1"]))
"""


def as_ordinary_user():
    """Root is bound by permissions only without these capabilities."""
    return (
        [] if os.geteuid() else [require_program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"]
    )


def test_of_six_processes_that_play_one_turn_exactly_one_succeeds(game):
    game.play(turns=2)
    cells = ["1,1", "1,2", "1,3", "2,1", "2,2", "2,3"]
    commands = [[*ORBIS, "move", "save.json", "take", cell, "--turn", "3"] for cell in cells]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    racers = [subprocess.Popen(command, cwd=game.folder, env=game.env, **quiet) for command in commands]
    outputs = [racer.communicate()[0] for racer in racers]
    statuses = [racer.returncode for racer in racers]
    assert sorted(statuses) == [0, 1, 1, 1, 1, 1], outputs
    assert game.json("show")["last_move"].startswith(f"take {cells[statuses.index(0)]}")
    assert files_in(game.folder) == ["save.json", "save.txt"]


# Windows has fewer steps, since it cannot flush a folder.
@pytest.mark.parametrize(
    ("step", "turn"),
    [(1, 0), (3, 0), (4, 0), (5 if WINDOWS else 6, 0), (7, 1), (9, 1), (10 if WINDOWS else 13, 1)],
)
def test_a_kill_at_any_step_leaves_a_whole_save_and_no_stuck_lock(pair, step, turn):
    ann, _ = pair
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_STEP, str(step)], cwd=ann.folder, env=ann.env)
    assert killed.returncode == (9 if WINDOWS else -9)
    assert ann.json("show")["turn"] == turn
    assert ann.game.short_hash in ann.board
    ann.ok(MOVE, "--as", ["Ann", "Bo"][turn])


@pytest.mark.parametrize("function", ["chmod", "fsync", "replace"])
@pytest.mark.parametrize("call", [1, 2, 3, 4])
def test_a_full_disk_at_any_step_is_reported_truly(pair, monkeypatch, function, call):
    ann, real, calls = pair[0], getattr(os, function), iter(range(1, 99))

    def failing(*args):
        if next(calls) == call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*args)

    monkeypatch.setattr(os, function, failing)
    run = ann.run(MOVE)
    # The state is written first, and then the save.
    hits_the_save = call == {"chmod": 1, "fsync": 2 if WINDOWS else 3, "replace": 2}[function]
    assert (run.status, ann.turn) == ((3, 0) if hits_the_save else (0, 1))
    assert not hits_the_save or "No space left on device. The old file is whole" in run.err
    assert files_in(ann.folder) == ["save.json", "save.txt"]


@needs_posix
def test_a_real_write_that_is_cut_short(game):
    import resource

    done = game.process(MOVE, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert (done.returncode, game.turn) == (3, 0) and b"old file is whole" in done.stderr


@needs_posix
@pytest.mark.parametrize(
    ("target", "mode", "words"), [(".", 0o555, b"old file is whole"), ("save.json", 0, b"no permission")]
)
def test_no_permission(game, target, mode, words):
    (game.folder / target).chmod(mode)
    done = game.process(MOVE, prefix=as_ordinary_user())
    (game.folder / target).chmod(0o700)
    assert (done.returncode, game.turn) == (3, 0) and words in done.stderr


def test_output_that_is_thrown_away_is_not_taken_for_a_terminal(game):
    game.play(turns=2)
    assert (game.process(MOVE, stdout=subprocess.DEVNULL).returncode, game.turn) == (0, 3)


def test_a_saved_move_is_not_failed_by_a_closed_pipe(game):
    reader, writer = os.pipe()
    os.close(reader)
    done = game.process(MOVE, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, game.turn) == (0, b"", 1)


@pytest.mark.skipif(WINDOWS or not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_lost_output_fails_only_a_command_that_saved_nothing(game):
    with open("/dev/full", "wb") as full:
        assert game.process("edition export", stdout=full).returncode == 3
        moved = game.process(MOVE, stdout=full)
    assert (moved.returncode, game.turn) == (0, 1) and b"save was written" in moved.stderr


@needs_posix
def test_permissions_and_links_are_kept(game):
    real = game.folder / "real.json"
    game.save.rename(real)
    game.save.symlink_to("real.json")
    real.chmod(0o640)
    game.ok(MOVE)
    assert game.save.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640 and game.turn == 1


@contextmanager
def locked_by_another(path):
    """In a context of its own, since whoever holds a lock may take it again."""
    lock, another = files.locked(path), Context()
    another.run(lock.__enter__)
    yield
    another.run(lock.__exit__, None, None, None)


def test_a_lock_that_stays_busy_is_reported(game, monkeypatch):
    monkeypatch.setattr(files, "LOCK_WAIT_SECONDS", 0.05)
    with locked_by_another(game.save):
        game.refused(3, "locked", MOVE)


def failing_with(number):
    def fail(*_args, **_options):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOTSUP, errno.EINVAL, errno.EPERM])
def test_a_drive_without_chmod_or_fsync_takes_a_move(pair, monkeypatch, number):
    for function in ("chmod", "fsync"):
        monkeypatch.setattr(os, function, failing_with(number))
    run = pair[0].run(MOVE)
    assert (run.status, run.err, pair[0].turn) == (0, "", 1)


def test_the_lock_file_locks_and_stays_out_of_git(game, monkeypatch):
    monkeypatch.setattr(files, "_folder_handle", failing_with(errno.EACCES))
    monkeypatch.setattr(files, "LOCK_WAIT_SECONDS", 0.05)
    with locked_by_another(game.save):
        game.refused(3, "locked", MOVE)
    game.git("init")
    game.git("add", "--all")
    assert game.git("ls-files").split() == ["save.json", "save.txt"]


def test_a_read_and_a_replace_are_tried_again(tmp_path, monkeypatch):
    def denied_twice(function):
        denials = [failing_with(errno.EACCES)] * 2
        return lambda *args: (denials.pop() if denials else function)(*args)

    monkeypatch.setattr(files, "IN_USE_WAIT_SECONDS", 30)
    monkeypatch.setattr(os, "replace", denied_twice(os.replace))
    files.write_file(tmp_path / "file", b"new")
    monkeypatch.setattr(files, "open", denied_twice(open), raising=False)
    assert files.read_file(tmp_path / "file") == b"new"


@pytest.mark.skipif(not WINDOWS, reason="only Windows refuses to replace an open file")
def test_a_move_waits_for_a_program_that_has_the_save_open(game, monkeypatch):
    with open(game.save, "rb") as reader:
        monkeypatch.setattr(files, "IN_USE_WAIT_SECONDS", 0.1)
        assert files._close_it().id in game.refused(3, "unwritable", MOVE).ids
        monkeypatch.setattr(files, "IN_USE_WAIT_SECONDS", 30)
        threading.Timer(0.5, reader.close).start()
        game.ok(MOVE)
    assert game.turn == 1


@needs_posix
def test_a_path_through_a_missing_folder_writes_nothing(game):
    assert game.run("receive save.json --into nowhere/../copy.json").status == 3
    assert not (game.folder / "copy.json").exists()
