import base64
import json
import zlib
from pathlib import Path

import pytest

import orbis_cli
from orbis_cli.bots import levels
from orbis_cli.bots.simple import greedy_bot
from orbis_cli.editions.file import built_in_edition
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import schema_errors
from orbis_cli.record.replay import append
from orbis_cli.record.save_file import read_game, write_game
from orbis_cli.record.turn_code import FoundCode, apply_code, find_codes, write_code
from orbis_cli.store.editions import read_edition
from orbis_cli.version import RELEASE
from tests.support.games import played
from tests.support.stored import V1
from tests.support.wording import ids_of

SOURCE = Path("save.json")
NAMES_THE_RELEASE = "It needs orbis {needed} or later, and you have {installed}."


def with_noted_undo(game):
    return append(game, orbis_cli.undo(game).log[-1].model_copy(update={"note": "a slip"}))


def content_of(game):
    (code,) = find_codes(write_code(game))
    return json.loads(zlib.decompress(base64.b32decode(code.payload + "=" * (-len(code.payload) % 8))))


def code_of(content):
    return FoundCode("", 0, base64.b32encode(zlib.compress(json.dumps(content).encode())).decode())


def refusal(read, *arguments):
    with pytest.raises(OrbisError) as caught:
        read(*arguments)
    return caught.value


@pytest.mark.parametrize("path", sorted((V1 / "saves").iterdir()), ids=lambda path: path.stem)
def test_a_released_save_is_written_back_byte_for_byte(path):
    assert write_game(read_game(path.read_bytes(), path)) == path.read_bytes()


def test_a_game_that_comes_to_need_format_2_keeps_its_id_and_hashes():
    before = played(3)
    after = with_noted_undo(before)
    old, new = json.loads(write_game(before)), json.loads(write_game(after))
    assert (old["version"], "needs" in old) == (1, False)
    assert (new["version"], new["needs"]) == (2, "0.2.0")
    assert (new["id"], new["checks"], new["log"][:3]) == (old["id"], old["checks"], old["log"])
    assert list(schema_errors("save", new)) == []
    read = read_game(write_game(after), SOURCE)
    assert read == after
    assert write_game(read.as_of(3)) == write_game(before)


def test_a_turn_code_carries_the_oldest_format():
    before = played(3)
    after = with_noted_undo(before)
    old, new = content_of(before), content_of(after)
    assert (old["version"], "needs" in old) == (1, False)
    assert (new["version"], new["needs"]) == (2, "0.2.0")
    assert apply_code(code_of(new), before) == after


def test_format_1_cannot_hold_what_came_with_format_2():
    before = played(3)
    save, content = json.loads(write_game(with_noted_undo(before))), content_of(with_noted_undo(before))
    del save["needs"], content["needs"]
    refusals = [
        refusal(read_game, json.dumps(save | {"version": 1}).encode(), SOURCE),
        refusal(read_game, json.dumps(json.loads(write_game(before)) | {"needs": "0.2.0"}).encode(), SOURCE),
        refusal(apply_code, code_of(content | {"version": 1}), before),
    ]
    for error in refusals:
        assert error.code == "invalid"
        assert "It claims save format {claimed}, but holds something of format {held}." in ids_of(error)


@pytest.mark.parametrize(
    ("needs", "named"),
    [("12.3.0", True), ("0.10.0", True), ("0.1.0", False), ("see evil.org", False), (7, False)],
)
def test_a_newer_format_names_the_release_needed_and_the_one_installed(needs, named):
    game = played(0)
    save, newer = json.loads(write_game(game)), {"version": 9, "needs": needs}
    refusals = {
        "save format 9": refusal(read_game, json.dumps(save | newer).encode(), SOURCE),
        "rules version 9": refusal(
            read_game, json.dumps(save | {"rules": 9, "needs": needs}).encode(), SOURCE
        ),
        "code: it has save format 9": refusal(apply_code, code_of(newer), game),
        "edition format 9": refusal(
            read_edition, json.dumps(built_in_edition().as_data() | newer).encode(), SOURCE
        ),
    }
    for found, error in refusals.items():
        assert error.code == "newer-format"
        assert found in error.message and RELEASE in error.message
        assert (NAMES_THE_RELEASE in ids_of(error)) == (str(needs) in error.message) == named


@pytest.mark.parametrize("level", ["master", "master-0"])
def test_a_seat_for_the_master_needs_format_2(ann, monkeypatch, level):
    monkeypatch.setitem(levels._BOTS, level, greedy_bot)
    assert "format 2" in ann.run(f"new --players Ann,Bo,bot:{level}").err
    assert json.loads(ann.save.read_bytes())["version"] == 2
    assert not ann.run(f"new alone.json --players Ann,bot:{level}").err


def test_a_turn_that_the_master_played_stays_in_format_1(game, monkeypatch):
    monkeypatch.setitem(levels._BOTS, "master", greedy_bot)
    game.ok("auto --bot master")
    assert json.loads(game.save.read_bytes())["version"] == 1


def test_someones_own_bot_called_master_stays_in_format_1(monkeypatch):
    monkeypatch.setattr(levels, "_registered", {})
    orbis_cli.register_bot("master", greedy_bot)
    raw = write_game(orbis_cli.start("bot:master,Ann"))
    levels._registered.clear()
    assert json.loads(raw)["version"] == 1
    assert write_game(read_game(raw, SOURCE)) == raw
