import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import orbis_cli
from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Term
from orbis_cli.record.digest import chance_from
from orbis_cli.record.save_file import read_game, write_game
from tests.support.games import edit_json, played

VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 with a mark": lambda text: text.encode("utf-16"),
    "utf-16 big-endian with a mark": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 little-endian": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "sorted and indented": lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
    "minified": lambda text: json.dumps(json.loads(text), separators=(",", ":"), ensure_ascii=False).encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "decomposed and escaped": lambda text: json.dumps(
        json.loads(unicodedata.normalize("NFD", text))
    ).encode(),
    "no-break indentation": lambda text: text.replace("\n  ", "\n\u00a0\u00a0").encode(),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_files_as_they_arrive_read_as_the_same_game(variant):
    raw = write_game(played(5, "Zoë,김민수", notes="café\u00a0au lait"))
    assert write_game(read_game(VARIANTS[variant](raw.decode()), "x")) == raw


@settings(max_examples=6)
@given(st.integers(2, 4), st.integers(-(2**70), 2**70))
def test_replay_gives_the_same_position(players, seed):
    game = played(15 * players, players, seed)
    assert read_game(write_game(game), "x").position == game.position


def test_a_finished_game_is_small_with_one_line_an_entry():
    raw = write_game(played(60, 4))
    assert len(raw) < 40_000
    assert sum(b'"kind": "turn"' in line for line in raw.splitlines()) == 60


def test_chance_is_the_same_everywhere():
    # From: printf '["orbis/1/draw",["seeded-deal","1"],0]' | sha256sum
    assert (
        chance_from("seeded-deal", "1")(2**256)
        == 0x24A5EC5D57DBD4DE8E6E94E0123EC429FEB0730304254413345159CF82CEBC58
    )


def test_a_seed_repeats_the_draws_and_no_seed_does_not():
    first, second = played(20, seed=5), played(20, seed=5)
    assert first.position == second.position and first.id != second.id
    assert orbis_cli.start().position != orbis_cli.start().position


def _set(*path, to):
    def change(data):
        for key in path[:-1]:
            data = data[key]
        data[path[-1]] = to

    return change


EDITS = [
    (_set("log", 2, "move", to="take 1,1 waste at left"), "altered", "number 3"),
    (_set("log", 1, "note", to="hello"), "altered", "number 2"),
    (_set("log", 1, "note", to="a\x1b[2Jb"), "invalid", "control character"),
    (_set("log", 1, to=7), "invalid", "number 2"),
    (_set("players", 0, "name", to="Eve"), "altered", "players"),
    (_set("edition", "tiles", 0, "points", to=9), "altered", "A tile"),
    (_set("edition", "tiles", 0, "colour", to="P"), "invalid", "colour"),
    (_set("seed", to="2"), "altered", "seed"),
    (_set("name", to="\ud800"), "invalid", "name"),
    (_set("version", to=7), "newer-format", "format 7, and the newest that this program reads is 3."),
    (_set("rules", to=2), "newer-format", "rules version 2"),
    (lambda data: data["log"].pop(), "altered", "removed"),
    (lambda data: data["log"].pop(0), "altered", "number 1"),
    (lambda data: data.pop("log"), "invalid", "missing"),
]


@pytest.mark.parametrize(("change", "code", "words"), EDITS)
def test_an_edit_is_named(game, change, code, words):
    game.play(turns=4)
    edit_json(game.save, change)
    for command in ("show", "verify", "move save.json take 1,1"):
        assert words in game.refused(3, code, command)


BROKEN = {
    "empty": lambda raw: b" \n",
    "cut-off": lambda raw: raw[: len(raw) // 2],
    "git-conflict": lambda raw: raw.replace(b'  "hash"', b'<<<<<<< HEAD\n  "hash": "a"\n=======\n  "hash"'),
    "not-orbis": lambda raw: b'{"name": "package"}',
    "duplicate-key": lambda raw: raw.replace(b'"rules": 1,', b'"rules": 1, "rules": 1,'),
    "syntax": lambda raw: raw.replace(b'"rules": 1,', b'"rules": 1'),
    "unreadable": lambda raw: raw.replace(b"friday", b"caf\xe9"),
}


@pytest.mark.parametrize("code", BROKEN)
def test_a_broken_file_gets_its_own_cause_and_is_left_alone(game, code):
    game.save.write_bytes(BROKEN[code](game.save.read_bytes()))
    assert "save.json" in game.refused(3, code, "move save.json take 1,1")


def test_a_file_cut_anywhere_is_named_as_cut_off():
    raw = write_game(played(3, "Zoë,김민수"))
    for length in [*range(1, 420), *range(420, len(raw) - 2, 37)]:
        with pytest.raises(OrbisError) as caught:
            read_game(raw[:length], "x")
        assert caught.value.code == "cut-off", raw[length - 30 : length]


def test_wrong_things_in_place_of_a_save(game):
    (game.folder / "photo.json").write_bytes(b"\x89PNG\r\n\x1a\n\x00\xff")
    game.refused(3, "not-orbis", "show photo.json")
    game.refused(3, "is-board", "show save.txt")
    game.refused(3, "missing", "show nowhere/save.json")
    assert "folder" in game.refused(3, "unreadable", "show .")


def test_a_log_with_a_bad_entry_can_be_viewed_up_to_it(game):
    game.play(turns=2)
    good = game.json("show")
    game.play(turns=2)
    edit_json(game.save, _set("log", 2, "move", to="nonsense"))
    assert "--at 2" in game.refused(3, "altered", "show --at 3")
    assert game.json("show --at 2") == good


@pytest.mark.parametrize(
    "raw",
    [
        b"{" + b" " * limits.FILE_BYTES + b"}",
        b'{"a":' + b"[" * 50_000,
        b'{"a":[' + b"{}," * 1_000_000 + b"{}]}",
        b'{"format":"orbis-save","log":[' + b"1," * limits.LOG_ENTRIES + b"1]}",
        b'{"a":' + b"9" * 100_000 + b"}",
    ],
    ids=["size", "nesting", "values", "log", "digits"],
)
def test_limits(raw):
    with pytest.raises(OrbisError) as caught:
        read_game(raw, "x")
    assert caught.value.code == "too-big"


def test_undo_stops_before_the_log_is_too_full_to_finish(monkeypatch):
    monkeypatch.setattr(limits, "LOG_ENTRIES", 103)
    with pytest.raises(OrbisError, match="nearly full"):
        orbis_cli.undo(played(3))


@pytest.mark.parametrize(
    ("damage", "commands"),
    [
        (BROKEN["empty"], ["orbis restore g.json"]),
        (BROKEN["cut-off"], ["orbis restore g.json"]),
        (
            lambda raw: raw.replace(b'"turn": 3', b'"turn": 4'),
            ["orbis restore g.json", "orbis show g.json --at 2"],
        ),
        (
            BROKEN["git-conflict"],
            [
                "git merge --abort",
                "git rebase --abort",
                "orbis sync",
                "git log",
                "git restore --source COMMIT -- g.json",
            ],
        ),
    ],
)
def test_commands_for_recovery_are_given_only_for_a_file(damage, commands):
    raw = damage(write_game(played(3)))
    for source, expected in ((Path("g.json"), commands), (Term("source", "the pasted text"), [])):
        with pytest.raises(OrbisError) as caught:
            read_game(raw, source)
        assert [str(command) for remedy in caught.value.remedies for command in remedy.commands] == expected
