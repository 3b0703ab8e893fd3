import json
import subprocess

import pytest

from orbis_cli.exchange import collecting
from orbis_cli.korean import has_hangul
from tests.support.git import commit_file, is_clean, subjects
from tests.support.machine import require_program
from tests.support.sealed import tiles


def test_a_whole_three_player_game(remote, ann, bo, cy):
    players = [ann, bo, cy]
    for machine in players:
        machine.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo,Cy --name friday --push")
    for machine in players:
        machine.ok("join --push --as", machine.name)
    for machine in players * 15:
        machine.ok("sync")
        machine.play("--push")
    assert all(machine.json("sync")["games"][0]["over"] and is_clean(machine) for machine in players)
    moves = [f"friday: turn {t.entry.turn}, {t.entry.player}: {t.entry.move}" for t in ann.game.turns]
    assert subjects(remote) == ["friday: new game", *moves]
    assert ann.git("log", "--format=%s", "--", ".gitattributes") == "friday: new game"


def test_a_whole_sealed_game_whose_players_join_at_once(remote, ann, bo, cy):
    players = [ann, bo, cy]
    for machine in players:
        machine.git("clone", remote, ".")
    ann.ok("new --sealed --players Ann,Bo,Cy --push")
    ann.ok("join --as Ann --push")
    for machine in (bo, cy):
        machine.ok("sync")
        machine.ok("join --as", machine.name)
    start = cy.git("rev-parse", "HEAD")
    bo.ok("sync")
    cy.ok("sync")
    for machine in players * 15:
        assert None not in tiles(machine.json("sync")["games"][0])
        machine.play("--push")
        assert is_clean(machine)
    assert cy.game.over and cy.json("verify --since", start)["checked"] == ["save.json"]


def test_turns_that_the_fetch_brings_are_shown_and_nothing_is_played(clones):
    ann, bo = clones
    ann.play("--push")
    run = bo.run("move save.json take 2,1 --push")
    assert (run.status, bo.turn) == (3, 1) and "Bo to move" in run.out and "nothing was played" in run.err
    assert bo.json("move save.json take 2,1 --push")["turn"] == 2


def test_with_turn_it_plays_unless_the_fetch_brought_an_undo(clones):
    ann, bo = clones
    ann.play("--push")
    assert bo.json("move save.json take 2,1 --turn 2 --push")["turn"] == 2
    ann.ok("sync")
    ann.play("--push")
    ann.ok("undo --push")
    ann.play("--push")
    bo.refused(3, "unseen-turns", "move save.json take 2,1 --turn 4 --push", keeps_save=False)
    assert bo.turn == 3


def test_sync_commits_each_turn_that_was_played_without_push(clones, remote):
    ann, _ = clones
    ann.play()
    ann.play("--as", "Bo")
    assert ann.json("status")["games"][0]["unsent"]
    assert "save.json: sent." in ann.ok("sync")
    assert len(subjects(remote)) == 3 and is_clean(ann) and not ann.json("status")["games"][0]["unsent"]
    assert "nothing new" in ann.ok("sync")


def test_the_first_push_of_a_branch_with_no_upstream(remote, game, bo):
    game.git("init")
    game.git("remote", "add", "origin", remote)
    commit_file(game, "README")
    game.ok("sync save.json")
    assert subjects(remote) == ["friday: new game"]
    assert game.git("log", "--format=%s", "origin/main..") == "Add README" and not game.git("status", "-s")
    bo.git("init", "--initial-branch", "master")
    bo.git("remote", "add", "origin", remote)
    bo.ok("sync")
    bo.play("--push")
    assert game.json("sync")["games"][0]["turn"] == 1


def test_two_games_one_in_a_subfolder_with_an_awkward_name(clones):
    ann, bo = clones
    save = "my games/-x [1] $(touch pwned)é.json"
    (bo.folder / "my games").mkdir()
    bo.ok("new", save, "--players", "Bo,--force", "--name", "--amend `id`", "--push")
    ann.play("--push")
    bo.play("--push", "--note", "-m $(id)", save=save)
    assert (bo.turn, ann.json("sync", save)["games"][0]["turn"]) == (1, 1)
    assert is_clean(ann) and is_clean(bo)
    assert ann.git("check-attr", "merge", "text", "--", save).count("unset") == 2


def test_autocrlf(clones, remote, cy):
    cy.git("clone", "--config", "core.autocrlf=true", remote, ".")
    cy.play("--push")
    assert is_clean(cy) and b"\r" not in cy.save.read_bytes()
    cy.ok("new two.json --push")
    assert is_clean(cy)


def test_a_shallow_clone(clones, remote, cy):
    ann, bo = clones
    ann.play("--push")
    cy.git("clone", "--depth", "1", remote.as_uri(), ".")
    bo.ok("sync")
    bo.play("--push")
    assert cy.json("move save.json take 1,1 --turn 3 --push")["turn"] == 3 and is_clean(cy)


def test_whatever_else_is_staged_or_edited_stays_as_it_was(clones):
    ann, bo = clones
    commit_file(ann, "notes.md")
    ann.git("push")
    bo.git("pull")
    commit_file(bo, "other.md")
    bo.git("push")
    for name, text in (("notes.md", "staged"), ("new.md", "new"), (".gitattributes", "*.png binary\n")):
        with open(ann.folder / name, "a") as file:
            file.write(text)
    ann.git("add", ".")
    (ann.folder / "notes.md").write_text("edited")
    (ann.folder / "untracked").write_text("?")
    before = ann.git("status", "--porcelain")
    ann.play("--push")
    _picture, *pushed = ann.git("show", "--name-only", "--format=", "origin/main").split()
    assert pushed == ["README.md", "save.json", "save.txt"]
    ann.ok("new two.json --push")
    assert ann.git("status", "--porcelain") == before and (ann.folder / "other.md").exists()
    assert (ann.git("show", ":notes.md"), (ann.folder / "notes.md").read_text()) == (
        "hello\nstaged",
        "edited",
    )
    assert "png" not in ann.git("show", "origin/main:.gitattributes")
    assert (
        "+*.png binary" in ann.git("diff", "--cached")
        and "/two.json" in (ann.folder / ".gitattributes").read_text()
    )


def test_a_players_own_commits_are_kept_but_not_published(clones, remote):
    ann, bo = clones
    commit_file(bo, "diary.md")
    ann.play("--push")
    bo.ok("sync")
    bo.play("--push")
    assert "Add diary.md" not in subjects(remote)
    assert (
        bo.git("log", "--format=%s", "origin/main..") == "Add diary.md"
        and bo.git("status", "--porcelain") == ""
    )


@pytest.mark.parametrize("committed", [True, False])
def test_turns_flow_even_when_the_players_own_work_clashes(clones, committed):
    ann, bo = clones
    commit_file(ann, "notes.md", "Ann's")
    ann.git("push")
    commit_file(bo, "notes.md", "Bo's") if committed else (bo.folder / "notes.md").write_text("Bo's")
    ann.play("--push")
    assert "branch was left" in bo.run("sync").err
    bo.play("--push")
    assert ann.json("sync")["games"][0]["turn"] == 2 and (bo.folder / "notes.md").read_text() == "Bo's"


def test_a_downloaded_copy_is_not_published_as_a_second_game(clones):
    ann, _ = clones
    (ann.folder / "save (1).json").write_bytes(ann.save.read_bytes())
    ann.ok("sync")
    assert "save (1)" not in ann.git("ls-files")


def test_commits_are_signed_if_the_player_signs(clones, tmp_path):
    ann, _ = clones
    subprocess.run(
        [require_program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True
    )
    for key, value in (
        ("gpg.format", "ssh"),
        ("user.signingKey", tmp_path / "key"),
        ("commit.gpgSign", "true"),
    ):
        ann.git("config", key, value)
    ann.play("--push")
    assert "BEGIN SSH SIGNATURE" in ann.git("cat-file", "commit", "origin/main")


def test_once_asked_for_the_picture_is_kept_fresh_by_everyone(clones):
    ann, bo = clones
    ann.ok("sync --picture")
    ann.play("--push")
    bo.ok("sync")
    bo.play("--push")
    ann.ok("sync")
    assert "turn 3: Ann to move" in (ann.folder / "save.svg").read_text()
    assert is_clean(ann) and is_clean(bo)


def test_wait_polls_ever_more_gently_until_it_is_my_turn(clones, monkeypatch):
    ann, bo = clones
    pauses = []

    def pause(seconds):
        pauses.append(seconds)
        if len(pauses) == 3:
            assert ann.process("move save.json take 1,1 --push").returncode == 0

    monkeypatch.setattr(collecting, "sleep", pause)
    assert "It is your turn, Bo" in bo.ok("sync --wait")
    assert pauses == [2, 3, 4.5]


def test_the_players_language_makes_no_difference(clones):
    ann, _ = clones
    done = ann.process("move save.json take 1,1 --push --json", env={"LANGUAGE": "de", "LC_ALL": "C.UTF-8"})
    assert json.loads(done.stdout)["turn"] == 1 and is_clean(ann)


def test_sync_knows_a_name_however_it_is_typed(remote, ann):
    ann.git("clone", remote, ".")
    ann.ok("new --sealed --players Ann,Bo")
    for name in ("Ann", "Bo"):
        ann.ok("join --as", name)
    assert None not in tiles(ann.json("sync --as ann")["games"][0])
    assert None in tiles(ann.json("sync --as Cy")["games"][0])


def test_commits_and_the_picture_follow_the_game_and_not_the_terminal(remote, ann, bo, monkeypatch):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo --name friday --language ko --push")
    ann.ok("sync --picture")
    bo.ok("sync")
    monkeypatch.setenv("ORBIS_LANG", "ko")
    ann.ok("move save.json take 1,1 --push")
    monkeypatch.setenv("ORBIS_LANG", "en")
    bo.ok("sync")
    assert all(map(has_hangul, subjects(remote))) and has_hangul(bo.git("show", "HEAD:save.svg"))
    assert has_hangul(bo.board) and is_clean(ann) and is_clean(bo)
