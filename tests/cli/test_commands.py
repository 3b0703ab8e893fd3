import json
import re
import subprocess
import sys

import pytest

import orbis_cli
from orbis_cli import __version__
from orbis_cli.cli.command_list import COMMANDS
from orbis_cli.jsonfile.model import schema_errors
from tests.support.games import played
from tests.support.machine import files_in, words


def test_the_two_commands_as_typed(ann):
    assert ann.process("new").returncode == 0
    moved = ann.process("move save.json take 2,1")
    assert moved.returncode == 0 and ann.game.turns[0].entry.move.encode() in moved.stdout
    assert "Player 2 to move" in ann.board


def test_force_keeps_an_unfinished_game_as_a_file(game):
    game.play(turns=3)
    before = game.save.read_bytes()
    run = game.run("new --force")
    (kept,) = game.folder.glob("save.replaced-*.json")
    assert (run.status, game.turn, kept.read_bytes()) == (0, 0, before)
    assert kept.name in run.err
    assert [row["file"] for row in game.json("status")["games"]] == ["save.json"]


def test_a_move_with_a_word_left_out_is_told_the_whole_command(game):
    assert "orbis move take 2,1" in game.refused(2, "usage", "take 2,1")
    assert game.json("move save.json 2,1")["last_move"].startswith("take 2,1")


def test_new_overwrites_nothing_without_force(game):
    game.refused(3, "exists", "new")
    assert [player["name"] for player in game.json("new --force --players 3")["players"]][-1] == "Player 3"
    assert game.game.name.startswith("Player 1, Player 2 and Player 3, 20")


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        *((count, "Orbis is for 2 to 4 players, not {count}.") for count in ("1", "5", "Ann")),
        ("Ann,ann", "Two players are called {name}."),
        ("Ann,B\x1bo", "{what} cannot hold control characters, line breaks or direction marks: {text}"),
        ("Ann,bot:wise", "There is no bot '{level}'."),
        ("A,B <b@>", "'{address}' is not a mail address like ann@example.org."),
        *(
            (names, "{what} must have 1 to {most} characters, and '{text}' has {length}.")
            for names in ("Ann,", "A," + "B" * 61)
        ),
    ],
)
def test_bad_players(ann, players, cause):
    assert ann.refused(2, "usage", "new --players", players).ids[0] == cause


def test_the_view(game):
    start = game.json("show")
    assert (start["turn"], start["to_move"], start["last_move"], start["stacks"]) == (
        0,
        "Ann",
        None,
        [3, 11, 14],
    )
    view = game.json("move save.json take 2,2 waste")
    assert view == game.json("show") and list(schema_errors("view", view)) == []
    taken = start["market"][1][1]["tile"]
    assert view["players"][0]["pyramid"] == {"A1": {"tile": taken, "wasteland": True, "cancelled": False}}
    assert view["players"][0]["score"] == {"regions": 0, "temple": 0, "wasteland": -1, "god": 0, "total": -1}
    assert view["market"][0][1]["cubes"] == view["tile_details"][taken]["colour"]
    assert (view["last_move"], set(view["god_details"])) == ("take 2,2 waste at right", set(view["gods"]))
    assert game.json("show --at 0") == start
    game.refused(1, "no-such-turn", "show --at 2")


def test_an_unmet_lake_shows_as_cancelled_only_at_the_end(rigged):
    ann = rigged(colour="B", effect={"kind": "lake", "needs": "R"})
    assert "will be cancelled" in ann.ok("move save.json take 1,1")
    player = ann.json("show")["players"][0]
    assert (player["pyramid"]["A1"]["cancelled"], player["score"]["regions"]) == (False, 0)
    ann.play(turns=29)
    assert ann.json("show")["players"][0]["pyramid"]["A1"]["cancelled"]


def test_as_and_turn_guard_a_move(game):
    game.refused(1, "wrong-player", "move save.json take 1,1 --as Bo")
    game.refused(1, "wrong-turn", "move save.json take 1,1 --turn 2")
    assert game.json("move save.json TAKE 1 1 --as Ann --turn 1")["turn"] == 1


def test_a_dry_run_writes_nothing_and_hides_the_refill(pair):
    ann, _ = pair
    beside = [ann.folder / name for name in files_in(ann.folder)]
    files = {path: path.read_bytes() for path in (*beside, *ann.home.rglob("*.json"))}
    dry, text = ann.json("move save.json take 1,1 --dry-run"), ann.ok("move save.json take 1,1 --dry-run")
    assert files == {path: path.read_bytes() for path in files} and "1,1 face down" in text
    real = ann.json("move save.json take 1,1")
    refill, real["market"][0][0]["tile"] = real["market"][0][0]["tile"], None
    assert (
        all(dry[key] == real[key] for key in ("market", "players", "stacks", "last_move"))
        and refill not in dry["tile_details"]
    )


def test_exact_fills_in_nothing_and_takes_every_listed_move(game):
    assert "This would work: take 1,1" in game.refused(1, "missing-clause", "move save.json take 1,1 --exact")
    game.play(turns=9)
    for move in game.json("moves")["moves"]:
        assert game.json("move save.json --exact --dry-run", *move.split())["last_move"] == move


def test_a_flip_is_explained_and_a_refusal_offers_a_way(rigged):
    ann = rigged(cost="GGB")
    message = ann.refused(1, "cannot-pay", "move save.json take 2,1 at right")
    assert "2,1 costs GGB and you would hold no cubes.\nYou can flip it: take 2,1 waste" in message
    assert "orbis rules turn" in message
    out = ann.ok("move save.json take 2,1")
    assert "Flipped 2,1" in out and "costs GGB" in out and "orbis undo save.json" in out


def test_a_bad_slot_and_a_mistyped_god_get_what_would_work(rigged):
    ann = rigged()
    assert "take 1,1 at right" in ann.refused(1, "bad-slot", "move save.json take 1,1 at C1")
    god = ann.json("show")["gods"][0]
    assert f"Did you mean '{god}'" in ann.refused(1, "no-such-god", "move save.json god", god + "x")


def test_a_cancelled_village_is_explained(rigged):
    ann = rigged(colour="Y", effect={"kind": "village", "count": 2})
    assert "village is cancelled: it takes 2 cubes, and you have too few" in ann.ok("move save.json take 1,1")


@pytest.mark.parametrize(
    "command", ["move save.json", "mvoe", "show --at x", "show --wat", "move", "rules dice"]
)
def test_what_cannot_be_parsed_is_status_2(game, command):
    game.refused(2, "usage", command)
    run = game.run(command)
    assert (run.status, run.out) == (2, "") and run.err


@pytest.mark.parametrize("command", sorted({*COMMANDS, "seat export", "edition check"} - {"seat", "edition"}))
def test_help_has_an_example_and_json(ann, command):
    out = ann.ok(f"{command} --help")
    assert out.count(f"orbis {command}") >= 2 and "json" in out


def test_version_and_completion(ann):
    assert ann.ok("--version") == f"orbis {__version__}\n"
    env = {"_ORBIS_COMPLETE": "complete_bash", "COMP_WORDS": "orbis mov", "COMP_CWORD": "1"}
    assert ann.process("", env=env).stdout.split() == [b"move", b"moves"]


@pytest.mark.parametrize("kind", [[], ["--seed=1"]])
def test_a_move_loads_nothing_heavy(ann, kind):
    ann.ok("new --players Ann,Bo", *kind)
    script = (
        "import sys; from orbis_cli.cli.main import main; "
        "main('move save.json take 1,1'.split()); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ann.folder, env=ann.env, capture_output=True, text=True
    )
    heavy = {
        "jsonschema",
        "rich",
        "nacl",
        "smtplib",
        "keyring",
        "wcwidth",
        "resvg_py",
        "orbis_cli.bots",
        "jinja2",
        "markdown_it",
    }
    assert ann.turn == 1 and heavy.isdisjoint(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_old_code_pages_crash_nothing(ann, encoding):
    ann.ok("new --players 김민수,Zoë")
    env = {"PYTHONIOENCODING": encoding}
    assert ann.process("move save.json take 1,1", env=env).returncode == 0
    assert ann.process("move save.json take 1,1 --as 김민수", env=env).returncode == 1
    view = json.loads(ann.process("show --json", env=env).stdout.decode(encoding))
    assert (view["turn"], view["players"][0]["name"]) == (1, "김민수") and "김민수" in ann.board


def test_a_note_stays_text(game):
    forged = "hi\x1b[2J\u202e\r\n| Bo wins |\u2028\x9b\udc80"
    outputs = [
        game.play("--note", forged),
        game.ok("log"),
        game.run("show", forged + ".json").err,
        game.board,
    ]
    assert all(line.isprintable() for output in outputs for line in output.split("\n"))
    assert not any(line.startswith("| Bo wins") for line in game.board.splitlines())
    game.refused(2, "usage", "move save.json take 1,1 --note", "x" * 1001)


def test_the_score_sheet_explains_and_adds_up(ann):
    orbis_cli.save(played(60, 4, seed=3), ann.save)
    for player in ann.json("score")["players"]:
        assert (
            len(player["lines"]) == 16
            and sum(line["points"] for line in player["lines"]) == player["score"]["total"]
        )
    text = words(ann.ok("score"))
    assert all(phrase in text for phrase in ("it lacks a", "first in the ranking", "Game over"))
    verdicts = re.findall(r": (holds|does not hold)\b", text)
    players = ann.json("score")["players"]
    assert verdicts == ["holds" if player["score"]["god"] > 0 else "does not hold" for player in players]


def test_every_topic_that_a_refusal_names_can_be_read(ann):
    topics = ann.json("rules")["topics"]
    assert {"turn", "trading", "pyramid", "effects", "gods", "end", "moves"} <= set(topics)
    assert ann.json("rules Lake")["topics"] == {"effects": topics["effects"]}
    assert max(map(len, ann.ok("rules").splitlines()[:-1])) <= 72
