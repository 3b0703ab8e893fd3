import base64
import zlib

import pytest

import orbis_cli
from orbis_cli.errors import OrbisError
from orbis_cli.record import turn_code
from orbis_cli.record.turn_code import apply_code, defused, find_codes, write_code
from tests.support.games import played, rehashed


def test_a_code_brings_any_earlier_copy_up_to_date():
    game = orbis_cli.play(orbis_cli.undo(played(9, "Zoë,김민수", notes="좋아요 :)")), "take 1,1")
    (code,) = find_codes(write_code(game))
    assert {apply_code(code, game.as_of(entries)).hash for entries in range(12)} == {game.hash}


def test_a_whole_four_player_game_played_over_months_fits_in_a_chat():
    game = played(60, 4)
    times = [
        f"2027-{1 + n // 9:02}-{1 + n % 9 * 3:02}T{n * 7 % 24:02}:{n * n % 60:02}:{n**3 % 59:02}Z"
        for n in range(60)
    ]
    game = rehashed(
        game, [entry.model_copy(update={"time": time}) for entry, time in zip(game.log, times, strict=True)]
    )
    assert len(write_code(game)) < 2000


def test_any_one_changed_character_fails():
    text = write_code(played(3))
    for index, character in enumerate(text):
        if character.isalnum():
            changed = text[:index] + ("B" if character == "A" else "A") + text[index + 1 :]
            assert [code for code in find_codes(changed) if code.payload] == []


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"{" + b" " * 50_000_000, "too-big"),
        (b'{"version":9}', "newer-format"),
        (b"[]", "damaged-code"),
        (b'{"version":1,"start":-1}', "damaged-code"),
    ],
    ids=["bomb", "newer", "list", "start"],
)
def test_what_a_code_unpacks_to_is_checked(content, code):
    payload = base64.b32encode(zlib.compress(content)).decode().rstrip("=")
    with pytest.raises(OrbisError) as caught:
        apply_code(turn_code.FoundCode("", 0, payload), played(0))
    assert caught.value.code == code


def test_a_players_text_cannot_pass_for_a_code():
    assert find_codes(defused("a note: \uff22egin orbis |\n| code 12345678 9999, and BEGIN ORBIS CODE")) == []
