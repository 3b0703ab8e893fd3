import unicodedata

import pytest

from orbis_cli import korean
from orbis_cli.compose.complete import full_move
from orbis_cli.compose.draft import Draft
from orbis_cli.errors import OrbisError
from orbis_cli.messages.language import speaking
from orbis_cli.notation.read import read_logged_move, read_move
from orbis_cli.notation.write import write_move
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import God
from orbis_cli.rules.turn import play
from tests.support.positions import pyramid, table, tile

EVERY_CLAUSE = "take 3,3 waste at left trade R:B pay GW gain YB burn R@1,1 skip discard RR"


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("가져가기 2,1 황무지", "take 2,1 waste"),
        ("가져가기2,1황무지 왼쪽.", "take 2,1 waste at left"),
        ("2,1 가져가기 오른쪽에 배치", "take 2,1 at right"),
        ("take 2,1 배치하기B2 지불하기 빨간색 초록색", "take 2,1 at B2 pay RG"),
        ("가져가기 2,1 at 왼쪽 교환 빨강:파란색 태우기 녹색@1,2", "take 2,1 at left trade R:B burn G@1,2"),
        ("신타일 사랑 받기 흰색흰색노랑", "god love gain YWW"),
        ("신 바다의 신", "god oceans"),
        ("신 hunger 생략", "god hunger skip"),
    ],
)
def test_a_korean_move_is_written_in_english(typed, meant, form):
    assert write_move(read_move(unicodedata.normalize(form, typed))) == meant


@pytest.mark.parametrize("move", [EVERY_CLAUSE, *(f"god {god}" for god in korean.GODS.values())])
def test_a_move_in_korean_reads_back(move):
    assert korean.move_in_korean(move) != move
    assert write_move(read_move(korean.move_in_korean(move))) == move


@pytest.mark.parametrize(
    "typed",
    [
        "가져가기",
        "신",
        "신 생략",
        "가져가기 2,1 왼쪽 오른쪽",
        "가져가기 2,1 황무지 waste",
        "가져가기 2,1 지불 보라색",
    ],
)
def test_a_faulty_korean_move_is_refused(typed):
    with pytest.raises(OrbisError) as refusal:
        read_move(typed)
    assert refusal.value.code == "bad-move"


@pytest.mark.parametrize("logged", ["가져가기 2,1 at left", "take 2,1 pay 빨강", "god 사랑"])
def test_the_log_takes_no_korean(logged):
    with pytest.raises(OrbisError):
        read_logged_move(logged)


@pytest.mark.parametrize(
    ("name", "typed"),
    [("태양 왕", "신 태양 왕"), ("사랑의 신", "신 사랑"), ("Sun King", "god sun-king"), ("Éos", "god éos")],
)
def test_an_owners_god_is_typed_by_name_and_played_by_id(name, typed):
    position = table(tile("R"))._replace(gods=(God("god1", "달", 1), God("god2", name, 2)))
    assert full_move(position, read_move(typed)).god == "god2"
    assert Draft(position, read_move(typed)).chosen.god == "god2"
    with pytest.raises(OrbisError) as refusal:
        play(position, read_move(typed))
    assert refusal.value.code == "no-such-god"


def test_only_a_built_in_gods_name_is_translated():
    assert god_name(God("love", "Love", 1)).id == "Love"
    assert god_name(God("love", "Venus", 1)) == "Venus"


@pytest.mark.parametrize("answer", ["왼쪽", "배치 왼쪽", "at 왼쪽", "left"])
def test_a_question_offers_and_takes_korean(answer):
    draft = Draft(table(tile("R"), built=pyramid("G")), read_move("take 2,2"))
    with speaking("ko"):
        assert "왼쪽" in str(draft.question.sentence)
    assert draft.answer(answer).move.slot == "left"
