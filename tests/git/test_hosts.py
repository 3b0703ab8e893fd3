"""What git hosts do, and the kinds of clone that people have."""

import pytest

import orbis_cli
from orbis_cli import limits
from orbis_cli.git.plumbing.clone import Clone
from tests.support.git import commit_file, install_hook, is_clean, subjects

MOVE = "move save.json take 1,1 --push"


def test_a_refused_commit_is_made_anew_once_the_setting_is_mended(clones, remote):
    ann, _ = clones
    rule = "read old new _; ! git log --format=%ae%ce $old..$new | grep private@"
    install_hook(remote, "pre-receive", rule)
    ann.git("config", "user.email", "private@example.org")
    assert "waiting will not help" in ann.refused(4, "git-failed", MOVE, keeps_save=False)
    ann.git("config", "user.email", "public@example.org")
    ann.ok("sync")
    assert len(subjects(remote)) == 2 and is_clean(ann)


def test_a_filter_rule_that_comes_later_does_not_hold_for_the_save(clones):
    ann, _ = clones
    attributes = (ann.folder / ".gitattributes").read_text()
    commit_file(ann, ".gitattributes", attributes + "*.json filter=lfs\n")
    ann.git("push")
    ann.ok(MOVE)
    assert ann.git("check-attr", "filter", "save.json").endswith("unset")


@pytest.mark.parametrize(
    ("text", "cause"), [("version https://git-lfs.github.com/spec/v1\n", "LFS"), ("{}", "not an Orbis save")]
)
def test_a_shared_save_that_became_something_else_is_repaired(clones, text, cause):
    ann, bo = clones
    commit_file(bo, "save.json", text)
    bo.git("push")
    refusal = ann.refused(3, "not-orbis", "sync")
    assert cause in refusal
    ann.ok(refusal.commands[0])
    bo.git("pull")
    assert bo.game.hash == ann.game.hash and is_clean(ann) and is_clean(bo)


def test_a_clone_that_git_distrusts_is_still_called_a_clone(clones, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    refusal = clones[0].refused(4, "git-setup", "sync")
    assert "safe.directory" in refusal and "git init" not in refusal


def test_a_clone_of_a_tag_is_led_to_a_branch(clones, remote, cy):
    clones[0].git("push", "origin", "HEAD:refs/tags/start")
    cy.git("clone", "--branch", "start", remote, ".")
    cy.git(*cy.refused(4, "git-setup", "sync").commands[0].split()[1:])
    cy.ok("sync")


def test_a_partial_clone_does_not_connect_for_each_file(clones, remote, cy, tmp_path):
    ann, _ = clones
    ann.git("-C", remote, "config", "uploadpack.allowFilter", "true")
    (ann.folder / "notes").mkdir()
    for name in (f"{number}.{kind}" for number in range(10) for kind in ("md", "json")):
        (ann.folder / "notes" / name).write_text(name)
    ann.git("add", "notes")
    ann.git("commit", "-m", "Notes")
    ann.git("push")
    cy.git("clone", "--filter=blob:none", "--sparse", remote.as_uri(), ".")
    cy.git("config", "remote.origin.uploadpack", f"echo >> {tmp_path / 'calls'}; git upload-pack")
    cy.ok(MOVE)
    assert len((tmp_path / "calls").read_text()) <= 3 and is_clean(cy)


def test_reading_goes_on_after_a_file_over_the_limit(clones):
    clone = Clone(clones[0].folder)
    blob = clone.history.tree(clone.head())["save.json"]
    assert clone.history.content(blob, 10) == b" " * 11
    assert clone.history.content(blob, limits.FILE_BYTES) == clones[0].save.read_bytes()


@pytest.mark.parametrize("name", ["save.json", "save (1).json"])
def test_an_uploaded_turn_is_taken_in_and_the_shared_files_agree(clones, remote, cy, name):
    ann, bo = clones
    ann.play("--push")
    bo.ok("sync")
    bo.play()
    cy.git("clone", remote, ".")
    commit_file(cy, name, bo.save.read_text())
    cy.git("push")
    ann.ok("sync")
    cy.git("pull")
    assert ann.turn == cy.turn == 2 and is_clean(ann)
    assert ann.game.short_hash in cy.git("show", "HEAD:save.txt")


@pytest.mark.parametrize("name", ["again?.json", "AUX.json", "a:b.json"])
def test_a_name_that_windows_forbids_is_not_shared(clones, remote, name):
    ann, _ = clones
    assert "Windows" in ann.refused(3, "exists", "new", name, "--push")
    assert len(subjects(remote)) == 1


def test_a_deleted_save_comes_back_unless_its_game_is_over(clones):
    ann, _ = clones
    ann.save.unlink()
    assert "save.json" in ann.ok("sync") and is_clean(ann)
    ann.ok("resign --push")
    ann.save.unlink()
    ann.ok("sync")
    assert not ann.save.exists()


def test_a_long_log_goes_out_in_one_commit(clones, remote):
    ann, _ = clones
    game = orbis_cli.start(["Ann", "Bo"], seed=1)
    for _ in range(33):
        game = orbis_cli.undo(orbis_cli.play(game, orbis_cli.moves(game)[0]))
    orbis_cli.save(game, ann.folder / "long.json")
    ann.ok("sync long.json")
    assert len(subjects(remote)) == 2 and is_clean(ann)


def test_a_refusal_by_my_own_hook_is_not_blamed_on_the_remote(clones):
    ann, _ = clones
    install_hook(ann.folder / ".git", "pre-push", "echo lint failed; exit 1")
    refusal = ann.refused(4, "git-failed", MOVE, keeps_save=False)
    assert "your own hook" in refusal and "lint failed" in refusal


def test_notes_on_a_shared_board_outlive_the_next_turn(clones):
    ann, bo = clones
    with (bo.folder / "save.txt").open("a") as board:
        board.write("My plan\n")
    ann.ok(MOVE)
    bo.ok("sync")
    (kept,) = bo.folder.glob("save.notes-*.txt")
    assert "My plan" in kept.read_text() and bo.board == ann.board
