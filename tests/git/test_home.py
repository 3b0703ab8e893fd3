"""A game has one home. Success means that the other player's plain sync gets the turn."""

import os
import re
import subprocess
import sys
import threading
import unicodedata
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import orbis_cli
from orbis_cli.git.plumbing.clone import Clone
from tests.support.git import commit_file, is_clean, subjects
from tests.support.machine import require_program

MOVE = "move save.json take 1,1 --push"


def in_remote(remote, *words):
    return subprocess.run(
        ["git", *words], cwd=remote, capture_output=True, text=True, check=True
    ).stdout.split()


def turns_after_sync(machine):
    return {game["file"]: game["turn"] for game in machine.json("sync")["games"]}


def follow(machine, refusal):
    for command in refusal.commands:
        machine.git(*command.split()[1:]) if command.startswith("git ") else machine.ok(command)


def test_a_new_game_never_replaces_a_running_one(clones, remote):
    ann, bo = clones
    ann.play("--push")
    files = sorted(os.listdir(ann.folder))
    ann.refused(3, "other-game", "new --force --push")
    assert (sorted(os.listdir(ann.folder)), len(subjects(remote))) == (files, 2)
    ann.ok("new --force --name second")
    follow(ann, ann.refused(3, "other-game", "sync"))
    assert ann.game.name == "friday" and sorted(turns_after_sync(bo).values()) == [0, 1]
    assert turns_after_sync(ann) == turns_after_sync(bo)


def test_a_new_game_replaces_a_finished_one_which_both_keep(clones):
    ann, bo = clones
    ann.play("--push")
    start = ann.git("rev-parse", "HEAD")
    ann.ok("resign --push")
    finished = ann.game.hash
    ann.ok("new --force --name second --push")
    assert "Bo wins by resignation" in bo.ok("sync") and bo.game.name == "second"
    for machine in clones:
        assert [orbis_cli.load(path).hash for path in machine.folder.glob("save.replaced-*")] == [finished]
    bo.play("--push")
    assert turns_after_sync(ann) == {"save.json": 1} and ann.json("verify --since", start)["ok"]


def test_a_running_game_that_was_replaced_by_hand_is_brought_back_beside_the_other(clones):
    ann, bo = clones
    bo.ok("new --force --name second")
    bo.git("commit", "-am", "Start over")
    bo.git("push")
    ann.play()
    follow(ann, ann.refused(3, "rewritten", "sync"))
    assert sorted(turns_after_sync(bo).values()) == [0, 1] and bo.game.hash == ann.game.hash


def test_a_finished_game_that_was_removed_is_told_and_not_put_back(clones, remote):
    ann, bo = clones
    ann.ok("resign --push")
    ann.git("rm", "save.json", "save.txt")
    ann.git("commit", "-m", "Tidy")
    ann.git("push")
    assert "Ann resigned" in bo.ok("sync")
    bo.ok("sync")
    assert subjects(remote)[-1] == "Tidy"


@pytest.mark.parametrize("how", ["committed", "staged", "plain mv"])
def test_a_renamed_game_stays_one_game_in_one_file(clones, remote, how):
    ann, bo = clones
    ann.save.rename(ann.folder / "ours.json") if how == "plain mv" else ann.git(
        "mv", "save.json", "ours.json"
    )
    if how == "committed":
        ann.git("commit", "-m", "Rename")
    ann.play("--push", save="ours.json")
    assert [name for name in in_remote(remote, "ls-tree", "--name-only", "main") if "json" in name] == [
        "ours.json"
    ]
    assert bo.refused(3, "moved", MOVE, keeps_save=False).commands == ["show ours.json"]
    bo.play("--push", save="ours.json")
    assert turns_after_sync(ann) == turns_after_sync(bo) == {"ours.json": 2}
    assert is_clean(ann) and is_clean(bo)


def test_a_turn_that_crosses_a_rename_goes_to_the_new_file(clones):
    ann, bo = clones
    ann.play()
    bo.git("mv", "save.json", "ours.json")
    bo.ok("sync")
    assert turns_after_sync(ann) == turns_after_sync(bo) == {"ours.json": 1}


def test_a_second_copy_is_not_played_into_even_if_it_is_committed(clones):
    ann, bo = clones
    commit_file(ann, "a.json", ann.save.read_text())
    ann.git("push")
    assert ann.refused(3, "moved", "move a.json take 1,1 --push").commands == [
        "receive a.json --into save.json"
    ]
    ann.ok(MOVE)
    assert turns_after_sync(bo) == {"save.json": 1}


@pytest.mark.parametrize("pushed_to", [None, "origin", "backup"])
def test_from_a_private_branch_the_turn_goes_home_and_nothing_else(clones, remote, tmp_path, pushed_to):
    ann, bo = clones
    ann.git("switch", "-c", "notes")
    if pushed_to == "backup":
        ann.git("init", "--bare", tmp_path / "backup.git")
        ann.git("remote", "add", "backup", tmp_path / "backup.git")
    if pushed_to:
        ann.git("push", "-u", pushed_to, "notes")
    commit_file(ann, "diary.md")
    head = ann.git("rev-parse", "HEAD")
    assert "git switch main" in ann.run(MOVE).err
    assert turns_after_sync(bo) == {"save.json": 1}
    bo.play("--push")
    assert turns_after_sync(ann) == {"save.json": 2} and ann.git("rev-parse", "HEAD") == head
    assert "diary.md" not in in_remote(remote, "log", "--all", "--format=%s")
    ann.git("switch", "main")
    assert turns_after_sync(ann) == {"save.json": 2} and is_clean(ann)


def test_a_new_game_from_a_private_branch_reaches_the_others(clones, remote):
    ann, bo = clones
    ann.git("switch", "-c", "notes")
    ann.git("commit", "--allow-empty", "-m", "Private")
    ann.ok("new two.json --push")
    assert "two.json" in turns_after_sync(bo) and "Private" not in in_remote(
        remote, "log", "--all", "--format=%s"
    )


def test_a_renamed_branch_is_followed(clones, remote):
    ann, bo = clones
    in_remote(remote, "branch", "-m", "main", "trunk")
    assert "go on in trunk" in ann.run(MOVE).err
    assert bo.json("sync --repair")["games"][0]["turn"] == 1
    assert bo.run(MOVE).err == "" and turns_after_sync(ann) == {"save.json": 2}
    assert in_remote(remote, "branch") == ["*", "trunk"]


@pytest.mark.parametrize("kind", ["signed", "merge", "empty"])
def test_a_players_commits_lose_nothing(clones, remote, tmp_path, kind):
    ann, bo = clones
    if kind == "signed":
        subprocess.run(
            [require_program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"]
        )
        signing = ["-c", "gpg.format=ssh", "-c", f"user.signingKey={tmp_path / 'key'}"]
        commit_file(bo, "diary.md")
        bo.git(*signing, "commit", "--amend", "-S", "-m", "Mine")
    elif kind == "merge":
        bo.git("switch", "-c", "side")
        commit_file(bo, "diary.md")
        bo.git("switch", "main")
        bo.git("merge", "--no-ff", "side", "-m", "Mine")
    else:
        bo.git("commit", "--allow-empty", "-m", "Mine")
    mine = bo.git("rev-parse", "HEAD")
    ann.play("--push")
    ann.ok("new two.json --push")
    assert turns_after_sync(bo) == {"save.json": 1, "two.json": 0}
    bo.play("--push")
    assert turns_after_sync(ann)["save.json"] == 2 and "Mine" not in subjects(remote)
    assert "Mine" in bo.git("log", "--format=%s") and (kind == "empty" or bo.git("rev-parse", "HEAD") == mine)
    for command in re.findall(r"(?m)^  git (.*)", bo.run("sync").err):
        bo.git(*command.split())
    assert bo.run("sync").err == ""


KILLED_BEFORE_THE_REF_MOVES = """
import os
import re
from orbis_cli.cli.main import main
from orbis_cli.git.plumbing.program import Git
real = Git.attempt
Git.attempt = lambda git, *words, **more: os._exit(9) if "orbis sync" in words else real(git, *words, **more)
main(["sync"])
"""


def test_the_next_sync_mends_a_kill_between_the_files_and_the_ref(clones):
    ann, bo = clones
    commit_file(ann, "notes.md")
    ann.git("push")
    ann.play("--push")
    subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_REF_MOVES], cwd=bo.folder, env=bo.env)
    assert "A  notes.md" in bo.git("status", "--porcelain")
    commit_file(ann, "notes.md", "changed")
    ann.git("push")
    assert bo.run("sync").err == "" and is_clean(bo) and (bo.folder / "notes.md").read_text() == "changed"


def test_a_push_url_is_checked_and_one_to_another_repository_is_named(clones, remote, tmp_path):
    ann, bo = clones
    ann.git("clone", "--bare", remote, tmp_path / "other.git")
    ann.git("config", "remote.origin.pushurl", tmp_path / "other.git")
    ann.refused(4, "git-setup", MOVE, keeps_save=False)
    # The other repository takes the same commits again, or refuses those of a later second.
    again = ann.run("sync")
    assert again.status == 4 and "git config --unset-all remote.origin.pushurl" in again.err
    ann.git("config", "--unset-all", "remote.origin.pushurl")
    ann.ok("sync")
    bo.git("config", "remote.origin.pushurl", remote.as_uri())
    bo.ok(MOVE, "--turn", "2")
    assert turns_after_sync(ann) == {"save.json": 2}


def test_a_cherry_pick_is_noticed_however_refs_are_kept(clones, remote, cy):
    cy.git("clone", "--ref-format=reftable", remote, ".", check=False)
    if not cy.save.exists():  # git before 2.45
        cy.git("clone", remote, ".")
    cy.git("cherry-pick", "HEAD", check=False)
    assert cy.refused(4, "git-setup", "sync").commands[0] == "git cherry-pick --abort"


def test_no_askpass_program_runs_without_a_terminal(clones, tmp_path):
    class AsksForPassword(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="games"')
            self.end_headers()

    ann, _ = clones
    askpass = tmp_path / "askpass"
    askpass.write_text(f"#!/bin/sh\ntouch {tmp_path / 'asked'}\n")
    askpass.chmod(0o755)
    ann.git("config", "core.askPass", askpass)
    with HTTPServer(("127.0.0.1", 0), AsksForPassword) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        ann.git("remote", "set-url", "origin", f"http://127.0.0.1:{server.server_port}/games.git")
        env = {
            "LC_ALL": "C",
            "no_proxy": "127.0.0.1",
            "GIT_ASKPASS": str(askpass),
            "SSH_ASKPASS": str(askpass),
        }
        done = ann.process("sync", env=env)
        server.shutdown()
    assert done.returncode == 4 and b"prompts disabled" in done.stderr and not (tmp_path / "asked").exists()


def test_another_spelling_of_a_file_is_no_second_path(clones):
    """A hard link stands in for a file system to which two spellings are one file."""
    ann, bo = clones
    ann.ok("new café.json --push")
    for name, spelling in (
        ("save.json", "Save.json"),
        ("café.json", unicodedata.normalize("NFD", "café.json")),
    ):
        if not (ann.folder / spelling).exists():
            os.link(ann.folder / name, ann.folder / spelling)
        assert Clone(ann.folder).name_of(ann.folder / spelling) == name
    bo.refused(3, "exists", "new Café.json --push")


def test_a_stray_file_among_the_refs_is_not_blamed_on_the_network(clones):
    ann, bo = clones
    ann.play("--push")
    (bo.folder / ".git/refs/desktop.ini").write_text("[.ShellClassInfo]\n")
    assert "desktop.ini lies among" in bo.refused(4, "git-setup", "sync")


def test_a_commit_cannot_put_a_save_into_gits_own_folder(clones):
    ann, bo = clones

    def tree(listing):
        return subprocess.check_output(["git", "mktree"], cwd=ann.folder, input=listing, text=True).strip()

    ann.ok("new two.json")
    inner = tree(f"100644 blob {ann.git('hash-object', '-w', 'two.json')}\tx.json\n")
    outer = tree(ann.git("ls-tree", "HEAD") + f"\n040000 tree {inner}\t.git\n040000 tree {inner}\t..\n")
    ann.git("push", "origin", ann.git("commit-tree", outer, "-p", "HEAD", "-m", "Odd") + ":main")
    bo.ok("sync")
    assert list(bo.folder.parent.rglob("x.json")) == []


def test_a_move_with_push_makes_two_connections(clones, tmp_path):
    ann, bo = clones
    ann.play("--push")
    for service in ("upload", "receive"):
        bo.git(
            "config",
            f"remote.origin.{service}pack",
            f"echo {service} >> {tmp_path / 'calls'}; git {service}-pack",
        )
    bo.ok(MOVE, "--turn", "2")
    assert (tmp_path / "calls").read_text().split() == ["upload", "receive"]


def test_an_old_branch_does_not_take_a_rename_back(clones, remote):
    ann, _ = clones
    ann.git("branch", "old")
    ann.git("mv", "save.json", "ours.json")
    ann.ok("sync")
    ann.git("switch", "old")
    assert turns_after_sync(ann) == {"ours.json": 0}
    assert "save.json" not in in_remote(remote, "ls-tree", "--name-only", "main")


def test_a_plain_sync_covers_the_shared_games_of_subfolders_and_no_private_one(clones):
    ann, bo = clones
    (ann.folder / "sub").mkdir()
    ann.ok("new sub/private.json")
    ann.save.rename(ann.folder / "sub/save.json")
    ann.ok("move sub/save.json take 1,1")
    ann.ok("sync")
    assert turns_after_sync(bo) == {"sub/save.json": 1}
    bo.ok("auto sub/save.json --bot random")
    bo.ok("sync")
    assert turns_after_sync(ann) == {"sub/save.json": 2}


@pytest.mark.parametrize("name", ["save.json", "ours.json"])
def test_the_way_back_to_the_home_branch_works_after_turns_on_another(clones, name):
    ann, bo = clones
    ann.git("switch", "-c", "notes")
    ann.ok(MOVE)
    ann.git("commit", "-am", "Work")
    bo.ok("sync")
    bo.play("--push")
    bo.save.rename(bo.folder / name)
    bo.ok("sync")
    steps = [line.split() for line in ann.run("sync").err.splitlines() if line.strip().startswith("git ")]
    for _, *words in steps:
        ann.git(*words)
    assert turns_after_sync(ann) == {name: 2} and is_clean(ann)
