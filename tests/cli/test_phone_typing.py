"""Whatever a phone does to a command, it means what the player meant, or is refused."""

import json

import pytest

from orbis_cli.errors import OrbisError
from orbis_cli.saves.players import read_players


def names(machine):
    return [seat.name for seat in machine.game.seats]


@pytest.mark.parametrize(
    "flag",
    ["—sealed", "\u2013sealed", "\u2212\u2212sealed", "\uff0d\uff0dsealed", "--Sealed.", "-\u2013sealed"],
)
def test_a_dash_before_a_flag(ann, flag):
    ann.ok(f"New —players=Ann,Bo. {flag}")
    assert ann.game.draws.needs_keys and names(ann) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "rest",
    [
        "—seald",
        "— sealed",
        "x.json—sealed",
        "--players Ann,Bo—sealed",
        "--players 'Ann,Bo\u00a0--sealed'",
        "--name “Friday night",
        "--players Ann,Bo, Cy",
    ],
)
def test_what_is_unclear_starts_no_game(ann, rest):
    ann.refused(2, "usage", f"new {rest}")
    assert not list(ann.folder.iterdir())


def test_curly_quotes_hold_a_value_together(ann):
    ann.ok("new --name “Friday night” —players=“Ann Kim, Bo O\u2019Neil”. —seed \u22125.")
    assert (ann.game.name, names(ann)) == ("Friday night", ["Ann Kim", "Bo O\u2019Neil"])
    assert json.loads(ann.save.read_text())["seed"] == "-5"
    ann.ok("join --as", "bo o'neil.")


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("“No waste —push —json now.”", "No waste —push —json now."),
        ("'“Hi” — he said.'", "“Hi” — he said."),
        ("—json", "—json"),
        ("Done.", "Done."),
    ],
)
def test_a_note_is_kept_as_typed(game, typed, note):
    assert not game.ok(f"move save.json take 2,1 —note {typed}").startswith("{")
    assert game.game.events[0].entry.note == note


def test_full_stops_and_capitals(game):
    game.ok(f"Move Save.json. Take 2,1. —turn 1. —after {game.game.short_hash}. —as Ann.")
    assert json.loads(game.ok("Show. save.json. —JSON."))["turn"] == game.turn
    game.ok("Edition Show")
    assert game.ok("—version") == game.ok("--version")
    if not (game.folder / "Save.json").exists():  # on Windows and macOS, that is the same file
        game.refused(2, "usage", "new Save.json --force")
    game.refused(2, "bad-move", "move save.json take 2.1")
    game.ok("new other.json. --players", "Ann,Bo Jr.")
    assert game.json("show other.json")["players"][1]["name"] == "Bo Jr."


@pytest.mark.parametrize(
    "text",
    [
        '"Kim, Ann" <a@example.org>,"Lee, Bo" <b@example.org>',
        "“Kim, Ann” <a@example.org>, 'Lee, Bo' <b@example.org>",
        "Kim, Ann <a@example.org>; Lee, Bo <b@example.org>;",
        "a@example.org (Kim, Ann); Lee, Bo [mailto:b@example.org]",
    ],
)
def test_address_lists(text):
    players = [(player.name, player.email) for player in read_players(text)]
    assert players == [("Kim, Ann", "a@example.org"), ("Lee, Bo", "b@example.org")]


def test_surnames_without_quotes_or_semicolons_are_refused():
    with pytest.raises(OrbisError) as refusal:
        read_players("Kim, Ann <a@example.org>, Lee, Bo <b@example.org>")
    assert refusal.value.code == "usage"
    assert len(read_players("Kim; Ann <a@example.org>; Lee; Bo <b@example.org>")) == 4


def test_a_lost_or_lone_dash_does_not_pass_an_open_game_off_as_sealed(ann):
    assert "--sealed" in ann.refused(2, "usage", "new \u2014 sealed")
    assert "--sealed" in ann.run("new sealed").err
