"""The README that orbis keeps in a shared repository."""

import re
from unittest import mock

import pytest
from markdown_it import MarkdownIt

from orbis_cli import load
from orbis_cli.git import readme
from orbis_cli.record.sight import public_sight
from orbis_cli.render.picture.board import picture
from tests.support.git import before_next_push, commit_file, is_clean, subjects
from tests.support.machine import ORBIS


def shared(machine, name="README.md"):
    return machine.git("show", f"origin/main:{name}", check=False)


def pictures(machine):
    return [shared(machine, path) for path in re.findall(r"!\[.*?\]\((.*?)\)", shared(machine))]


def drawn(machine, save="save.json"):
    return picture(public_sight(load(machine.folder / save))).strip()


@pytest.fixture
def alone(remote, ann):
    ann.git("clone", remote, ".")
    return ann


@pytest.fixture
def two_games(clones):
    """Ann is to move in save.json, and Bo in other.json."""
    ann, bo = clones
    bo.ok("new other.json --players Bo,Ann --name sunday --seed 2 --push")
    ann.ok("sync")
    return clones


def test_it_shows_the_shared_games_and_how_to_join(clones, remote, cy):
    ann, _ = clones
    ann.ok("new private.json --name diary")
    ann.play("--push")
    page = shared(ann)
    assert "## friday" in page and "Bo to move" in page and pictures(ann) == [drawn(ann)]
    assert "diary" not in page and str(remote.parent) not in page
    assert ann.git("status", "--porcelain", "-uno") == ""
    assert len(subjects(remote)) == 2
    ann.ok("verify --since HEAD~1")
    clone, play = re.search(r"```\ngit (.*)\norbis play (.*)\n```", page).groups()
    cy.git(*clone.replace("URL", str(remote)).split())
    assert [game["turn"] for game in cy.json("sync", play)["games"]] == [1]


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ann:secret@github.com/ann/games.git", "https://github.com/ann/games.git"),
        ("git@github.com:ann/games", "https://github.com/ann/games.git"),
        ("https://github.com/ann/games?token=secret", "URL"),
        ("https://example.org/secret/games.git", "URL"),
    ],
)
def test_it_names_only_a_public_hosts_address(alone, remote, url, shown):
    alone.git("config", f"url.{remote}.insteadOf", url)
    alone.git("config", "remote.origin.url", url)
    alone.ok("new --players 'Ann <ann@example.org>,Bo' --push")
    everything = shared(alone) + pictures(alone)[0]
    assert f"git clone {shown} " in everything and "secret" not in everything and "@" not in everything


def test_a_players_text_stays_text(alone):
    name = '<img src=x> [a](b) *c* `d` &amp; <!-- end --> "format": "orbis-save" www.example.org #'
    alone.ok("new 'a (b) #1.json' --players '**A**,_B_' --push --name", name)
    alone.ok("move 2,1 --push")
    tokens = MarkdownIt().parse(shared(alone))
    title, line = [token.children for token in tokens if token.children][3:5]
    assert [(part.type, part.content) for part in title] == [("text", name)]
    assert line[0].attrs["href"] == "a%20%28b%29%20%231.json" and "_B_ to move" in line[-1].content
    assert len(alone.json("sync")["games"]) == len(pictures(alone)) == 1
    alone.ok("verify --since HEAD~1")


def test_a_sealed_game_shows_no_face_down_tile(alone, remote, bo):
    bo.git("clone", remote, ".")
    alone.ok("new --players Ann,Bo --sealed --push")
    alone.ok("join --as Ann --push")
    bo.ok("join --as Bo --push")
    alone.ok("sync")
    alone.play("--push")
    bo.ok("sync")
    bo.ok("say hello --push")
    assert pictures(bo) == [drawn(bo)] and "face down" in pictures(bo)[0]


def test_it_speaks_the_games_language(alone, monkeypatch):
    monkeypatch.setenv("ORBIS_LANG", "ko")
    alone.ok("new --players Ann,Bo --push")
    monkeypatch.setenv("ORBIS_LANG", "en")
    alone.play("--push")
    assert "오르비스" in shared(alone) and "to move" not in shared(alone)


@pytest.mark.parametrize("state", ["untracked", "committed", "pushed"])
@pytest.mark.parametrize("name", ["README.md", "readme", "docs/Readme.rst", ".github/README.md"])
def test_someone_elses_is_left_alone(alone, name, state):
    file = alone.folder / name
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine") if state == "untracked" else commit_file(alone, name, "mine")
    if state == "pushed":
        alone.git("push", "origin", "main")
    assert "left where it is" not in alone.run("new --push").err
    files = set(alone.git("ls-tree", "-r", "--name-only", "origin/main").split())
    assert files - {name} == {".gitattributes", "save.json", "save.txt"} and file.read_text() == "mine"
    assert shared(alone, name) == ("mine" if state == "pushed" else "")


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("deletes", [False, True])
def test_an_edit_or_a_deletion_holds_while_turns_cross_it(clones, deletes, is_committed):
    ann, bo = clones
    file = bo.folder / "README.md"
    edited = None if deletes else file.read_text() + "Bring snacks."
    file.unlink() if deletes else file.write_text(edited)
    if is_committed:
        bo.git("commit", "-am", "Our own page")
    ann.play("--push")
    assert "left where it is" not in "".join(bo.run("sync")[1:])
    bo.play("--push")
    bo.git("commit", "-am", "Our own page", check=not is_committed)
    bo.git("push")
    ann.ok("sync")
    ann.play("--push")
    assert shared(ann) == (edited or "") and is_clean(ann)
    assert deletes or pictures(ann) == [drawn(ann)]


def test_it_does_not_come_back_when_its_pictures_go_too(clones):
    ann, _ = clones
    ann.git("rm", "-r", "README.md", readme.PICTURES)
    ann.git("commit", "-m", "No page")
    ann.git("push")
    ann.play("--push")
    assert ann.git("ls-files").split() == [".gitattributes", "save.json", "save.txt"]


def test_an_untracked_one_is_not_overwritten_by_ours(alone, remote, bo):
    bo.git("clone", remote, ".")
    (bo.folder / "README.md").write_text("mine")
    alone.ok("new --players Ann,Bo --push")
    alone.play("--push")
    bo.ok("sync")
    bo.play("--push")
    assert (bo.folder / "README.md").read_text() == "mine" and bo.turn == 2


@pytest.mark.parametrize("rival", ["move other.json 2,1", "say save.json hello"])
def test_pushes_that_cross_leave_it_right(two_games, rival):
    ann, bo = two_games
    before_next_push(ann, bo, f"ORBIS_HOME={bo.home} {' '.join(ORBIS)} {rival} --push")
    ann.play("--push")
    bo.ok("sync")
    assert pictures(bo) == [drawn(bo, "other.json"), drawn(bo)] and "turn 2: Bo to move" in shared(bo)
    assert is_clean(ann) and is_clean(bo)


@pytest.mark.parametrize("way", ["--rebase", "--no-rebase"])
def test_a_plain_pull_merges_past_unpushed_moves(two_games, remote, way):
    ann, bo = two_games
    away = remote.rename(remote.with_name("away"))
    assert bo.run("move other.json 2,1 --push").status != 0
    away.rename(remote)
    assert "ahead 1" in bo.git("status", "--porcelain", "--branch")
    ann.play("--push")
    bo.git("pull", way, "--no-edit")
    bo.git("push")
    ann.ok("say save.json hello --push")
    assert pictures(ann) == [drawn(bo, "other.json"), drawn(ann)] and "turn 2: Ann to move" in shared(ann)


def test_a_push_draws_only_its_own_game_and_follows_a_rename(two_games):
    ann, _ = two_games
    with mock.patch.object(readme, "picture_file", wraps=readme.picture_file) as drawing:
        ann.play("--push")
    assert drawing.call_count == 1
    (ann.folder / "other.json").rename(ann.folder / "sunday.json")
    ann.ok("sync")
    assert "(sunday.json)" in shared(ann) and "other" not in shared(ann) and len(pictures(ann)) == 2
