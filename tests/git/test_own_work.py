"""Only shared games go out, and nothing of the player's own is replaced."""

import pytest

from tests.support.git import commit_file, install_hook, is_clean, subjects

MOVE = "move save.json take 1,1 --push"


def test_a_plain_sync_says_how_to_share_a_game_and_does_not(clones, remote):
    ann, _ = clones
    ann.ok("new private.json --players Ann,Zed")
    run = ann.run("sync")
    assert "orbis sync private.json" in run.out + run.err and len(subjects(remote)) == 1
    ann.ok("sync private.json")
    assert len(subjects(remote)) == 2


@pytest.mark.parametrize("finished", [True, False])
def test_a_private_game_stays_private_when_a_shared_one_takes_its_name(clones, remote, finished):
    ann, bo = clones
    bo.ok("new two.json --players Bo,Zed --name private")
    ann.ok("new two.json --players Ann,Bo --push")
    if finished:
        ann.ok("resign two.json --push")
    bo.run("sync")
    bo.run("sync --repair")
    assert not any("private" in subject for subject in subjects(remote))
    assert "?? two.json" in bo.git("status", "-s")


def test_a_history_that_is_tagged_is_neither_pushed_nor_rewritten(game, remote):
    game.git("init")
    game.git("remote", "add", "origin", remote)
    commit_file(game, "diary.md")
    game.git("tag", "v1")
    told = game.run("sync save.json").err
    assert subjects(remote) == ["friday: new game"]
    assert game.git("rev-parse", "HEAD") == game.git("rev-parse", "v1")
    for _, *words in (line.split() for line in told.splitlines() if line.startswith("  git ")):
        game.git(*words)
    assert game.run("sync").err == ""


def test_the_message_of_a_turn_committed_by_hand_stays_here(clones, remote):
    ann, _ = clones
    ann.play()
    ann.git("commit", "-am", "Bo will never see this coming")
    ann.ok("sync")
    assert subjects(remote)[-1].startswith("friday: turn 1") and is_clean(ann)


@pytest.mark.parametrize("name", ["two.json", "two.txt", "two.svg"])
def test_an_own_file_with_the_name_of_a_games_stays_untracked(clones, name):
    ann, bo = clones
    (bo.folder / name).write_text("my plan")
    ann.ok("new two.json --push")
    ann.ok("sync two.json --picture")
    assert name in bo.run("sync").err
    bo.git("reset", "--hard")
    assert (bo.folder / name).read_text() == "my plan"


@pytest.mark.parametrize(("mine", "theirs"), [("notes", "notes"), ("notes/a", "notes"), ("notes", "notes/a")])
def test_an_ignored_file_is_not_replaced(clones, mine, theirs):
    ann, bo = clones
    (bo.folder / ".gitignore").write_text("notes\n")
    for path in (bo.folder / mine, ann.folder / theirs):
        path.parent.mkdir(exist_ok=True)
    (bo.folder / mine).write_text("only copy")
    commit_file(ann, theirs)
    ann.git("push")
    ann.play("--push")
    assert "in the way" in bo.run("sync").err
    assert (bo.folder / mine).read_text() == "only copy" and bo.turn == 1
    (bo.folder / "notes").rename(bo.folder / "mine")
    assert bo.run("sync").err == "" and (bo.folder / theirs).read_text() == "hello\n"


def test_a_hook_does_not_inherit_the_mail_password(clones, tmp_path, monkeypatch):
    ann, _ = clones
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", "hunter2")
    install_hook(ann.folder / ".git", "pre-push", f"env > {tmp_path / 'env'}")
    ann.ok(MOVE)
    assert "hunter2" not in (tmp_path / "env").read_text()
