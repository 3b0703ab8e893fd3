import base64
import json
import zlib
from pathlib import Path

import pytest

from orbis_cli.editions.file import built_in_edition
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import schema_errors
from orbis_cli.record.save_file import read_game, write_game
from orbis_cli.record.turn_code import FoundCode, apply_code, find_codes, write_code
from orbis_cli.store.editions import read_edition
from orbis_cli.version import RELEASE
from tests.support.games import played
from tests.support.stored import V1, V2
from tests.support.wording import ids_of

SOURCE = Path("save.json")
NEWEST = {"version": 3, "needs": "0.3.0"}
STORED = sorted([*(V1 / "saves").iterdir(), *V2.glob("*/Ann/save.json")])
NAMES_THE_RELEASE = "It needs orbis {needed} or later, and you have {installed}."


def content_of(game):
    (code,) = find_codes(write_code(game))
    return json.loads(zlib.decompress(base64.b32decode(code.payload + "=" * (-len(code.payload) % 8))))


def code_of(content):
    return FoundCode("", 0, base64.b32encode(zlib.compress(json.dumps(content).encode())).decode())


def refusal(read, *arguments):
    with pytest.raises(OrbisError) as caught:
        read(*arguments)
    return caught.value


@pytest.mark.parametrize("path", STORED, ids=lambda path: str(path.relative_to(V1.parent)))
def test_an_older_save_is_written_back_with_only_its_format_changed(path):
    game = read_game(path.read_bytes(), path)
    written = write_game(game)
    assert json.loads(written) == json.loads(path.read_bytes()) | NEWEST
    assert read_game(written, path) == game


def test_a_save_and_a_turn_code_have_the_newest_format():
    game = played(3)
    save, content = json.loads(write_game(game)), content_of(game)
    assert NEWEST.items() <= save.items() and NEWEST.items() <= content.items()
    assert list(schema_errors("save", save)) == []
    assert apply_code(code_of(content), game.as_of(0)).hash == game.hash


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


def test_a_new_seat_for_the_master_needs_no_mark(ann):
    assert not ann.run("new --players Ann,Bo,bot:master").err
    assert json.loads(ann.save.read_bytes())["players"][2] == {"name": "bot:master", "bot": "master"}
