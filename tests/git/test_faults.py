import os
import re
import shlex
import sys

import pytest

from tests.support.games import edit_json
from tests.support.git import before_next_push, commit_file, install_hook, is_clean, subjects
from tests.support.machine import ORBIS, ROOT

MOVE = "move save.json take 1,1 --push"
UNRELATED = "git pull -q && git commit -q --allow-empty -m unrelated && git push -q"


def orbis_in_shell(machine, command):
    words = ["env", f"ORBIS_HOME={machine.home}", f"PYTHONPATH={ROOT}", *ORBIS]
    return f"{shlex.join(words)} {command}"


def test_a_push_that_loses_a_race_is_retried(clones, remote):
    ann, bo = clones
    before_next_push(ann, bo, UNRELATED, times=2)
    ann.ok(MOVE)
    assert [subject[:14] for subject in subjects(remote)[1:]] == ["unrelated", "unrelated", "friday: turn 1"]
    assert is_clean(ann)


def test_a_race_with_another_game_is_no_conflict(clones):
    ann, bo = clones
    before_next_push(ann, bo, orbis_in_shell(bo, "new bo.json --push"))
    ann.ok("new ann.json --push")
    assert is_clean(ann) and len(ann.json("status")["games"]) == 3
    assert len((ann.folder / ".gitattributes").read_text().splitlines()) == 6


def test_retries_are_bounded(clones):
    ann, bo = clones
    before_next_push(ann, bo, UNRELATED, times=5)
    assert "5 times" in ann.refused(4, "git-failed", MOVE, keeps_save=False)
    assert ann.json("sync")["games"][0]["sent"] and ann.turn == 1


def test_rival_turns_are_a_fork_and_the_loser_keeps_the_move(clones):
    ann, bo = clones
    before_next_push(ann, bo, orbis_in_shell(bo, "move save.json take 3,3 --as Ann --push"))
    message = ann.refused(3, "fork", MOVE, keeps_save=False)
    assert "take 1,1" in message and "take 3,3" in message
    assert message.commands == ["sync save.json --theirs"]
    assert "take 1,1" in ann.json("show")["last_move"]
    ann.refused(3, "fork", "sync")
    assert "take 1,1" in ann.ok("sync save.json --theirs")
    assert ann.save.read_bytes() == bo.save.read_bytes()
    assert re.fullmatch(r"## main...origin/main\n\?\? save.lost-\w+.json", ann.git("status", "-sb"))


def test_a_rejecting_hook(clones, remote):
    ann, _ = clones
    hook = install_hook(remote, "pre-receive", "printf 'closed \\033[2J today\\n'; exit 1")
    message = ann.refused(4, "git-failed", MOVE, keeps_save=False)
    assert "closed" in message and "\x1b" not in message and "saved and kept" in message
    assert ann.json("status")["games"][0]["unsent"]
    hook.unlink()
    ann.ok("sync")
    assert len(subjects(remote)) == 2 and ann.turn == 1


def test_an_unreachable_remote(clones, remote):
    ann, _ = clones
    away = remote.rename(remote.with_name("away"))
    assert ann.refused(4, "git-failed", MOVE, keeps_save=False).commands == ["sync save.json"]
    ann.refused(4, "git-failed", "sync")
    away.rename(remote)
    ann.ok("sync")
    assert len(subjects(remote)) == 2 and is_clean(ann)


def test_a_push_whose_outcome_is_unknown_is_not_made_twice(clones, remote):
    ann, _ = clones
    away = remote.with_name("away")
    lands = f"read _ commit _; git push -q --no-verify origin $commit:main; mv {remote} {away}; exit 1"
    hook = install_hook(ann.folder / ".git", "pre-push", lands)
    ann.refused(4, "git-failed", MOVE, keeps_save=False)
    hook.unlink()
    away.rename(remote)
    ann.ok("sync")
    assert len(subjects(remote)) == 2 and is_clean(ann) and not ann.json("status")["games"][0]["unsent"]


@pytest.mark.parametrize("how", ["force", "revert", "remove"])
def test_a_rewritten_history_is_reported_and_not_followed(clones, how):
    ann, bo = clones
    ann.play("--push")
    bo.git("pull")
    bo.git(
        *{"force": ("reset", "--hard", "HEAD~"), "revert": ("revert", "HEAD"), "remove": ("rm", "save.json")}[
            how
        ]
    )
    bo.git("commit", "-m", "Tidy", check=False)
    bo.git("push", "--force")
    ann.git("fetch")
    for _ in range(2):
        assert "--repair" in ann.refused(3, "rewritten", "sync")
    ann.ok("sync --repair")
    bo.git("pull")
    assert bo.turn == 1 and is_clean(ann)


def test_a_broken_shared_save_does_not_replace_a_good_one(clones):
    ann, bo = clones
    ann.play("--push")
    bo.git("pull")
    edit_json(bo.save, lambda data: data["log"][0].update(move="take 3,3 at right"))
    bo.git("commit", "-am", "Edit")
    bo.git("push")
    assert "--repair" in ann.refused(3, "altered", "sync")
    ann.ok("sync --repair")
    bo.git("pull")
    assert bo.game.hash == ann.game.hash


def test_a_finished_or_moved_game_may_leave_its_place(clones):
    ann, bo = clones
    bo.git("mv", "save.json", "friday.json")
    bo.git("rm", "save.txt")
    bo.git("commit", "-m", "Rename")
    bo.git("push")
    ann.ok("sync")
    assert not ann.save.exists() and ann.json("show friday.json")["turn"] == 0


@pytest.mark.parametrize("pull", ["--no-rebase", "--rebase"])
def test_a_plain_pull_into_a_conflict_is_led_out_of(clones, pull):
    ann, bo = clones
    bo.ok("move save.json take 3,3 --as Ann --push")
    ann.ok("move save.json take 1,1")
    ann.git("commit", "-am", "My turn")
    ann.git("pull", pull, check=False)
    assert "UU save.json" in ann.git("status", "-s") and ann.turn == 1
    way_out = ann.refused(4, "git-setup", "sync").commands[0]
    ann.git(*way_out.split()[1:])
    ann.ok(ann.refused(3, "fork", "sync").commands[-1])
    assert ann.game.hash == bo.game.hash and ann.git("rev-parse", "HEAD") == bo.git("rev-parse", "HEAD")


def test_without_attributes_rival_turns_still_cannot_merge_cleanly(clones):
    ann, bo = clones
    ann.git("rm", ".gitattributes")
    for machine, cell in ((ann, "1,1"), (bo, "3,3")):
        machine.ok("move save.json take", cell, "--as", "Ann")
        machine.git("commit", "-am", "Turn")
    bo.git("push")
    ann.git("pull", "--no-rebase", check=False)
    assert "git merge --abort" in ann.refused(3, "git-conflict", "show")


def test_what_git_lacks_is_named_before_anything_is_played(game, remote, monkeypatch, tmp_path):
    def lacks():
        return game.refused(4, "git-setup", MOVE)

    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert "not installed" in lacks()
        assert game.json("status")["games"]
    assert "git init" in lacks()
    game.git("init")
    assert "git remote add" in lacks()
    game.git("remote", "add", "origin", remote)
    commit_file(game, "README")
    game.git("checkout", "--detach")
    assert "git switch" in lacks()
    game.git("switch", "main")
    (tmp_path / "gitconfig").write_text("[user]\nuseConfigOnly = true\n")
    assert "user.email" in lacks()


def test_verify_since(clones):
    ann, _ = clones
    old = ann.save.read_bytes()
    ann.play("--push")
    assert ann.json("verify --since HEAD~")["checked"] == ["save.json"]
    ann.refused(4, "git-failed", "verify --since=--all")
    ann.save.write_bytes(old)
    ann.refused(3, "out-of-date", "verify --since HEAD")
    ann.git("rm", "--force", "save.json")
    ann.git("commit", "-m", "Remove")
    ann.refused(3, "rewritten", "verify --since HEAD~")


def test_the_manuals_hook_guards_a_bare_repository(clones, remote, monkeypatch):
    ann, bo = clones
    script = re.search(
        r"```sh\n(#!/bin/sh.*?)```", (ROOT / "docs/reference/repository.md").read_text(), re.DOTALL
    )[1]
    install_hook(remote, "pre-receive", script)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    bo.ok("move save.json take 3,3 --as Ann")
    ann.ok(MOVE)
    ann.git("push", "origin", "main:other")
    ann.save.write_bytes(bo.save.read_bytes())
    ann.git("commit", "-am", "Change my mind")
    ann.git("push", check=False)
    assert len(subjects(remote)) == 2
